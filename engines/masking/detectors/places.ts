import { buildAlternation } from "../pattern.ts";

const PLACES =
  buildAlternation(`서울 부산 대구 인천 광주 대전 울산 세종 경기 강원 충청 충청북 충청남 충북 충남 전라 전라북 전라남 전북 전남
  경상 경상북 경상남 경북 경남 제주 호남 영남 강남 수원 성남 분당 일산 고양 용인 부천 안산 안양 남양주 화성 평택 의정부 시흥 파주
  김포 광명 군포 하남 오산 이천 안성 구리 의왕 양주 포천 여주 동두천 과천 가평 양평 연천 강화 춘천 원주 강릉 동해 태백 속초 삼척
  홍천 횡성 영월 평창 정선 철원 화천 양구 인제 고성 양양 청주 충주 제천 보은 옥천 영동 진천 괴산 음성 단양 천안 공주 보령 아산
  서산 논산 당진 금산 부여 서천 청양 홍성 예산 태안 전주 군산 익산 정읍 남원 김제 완주 무주 임실 순창 고창 부안 목포 여수 순천
  나주 광양 담양 곡성 구례 고흥 보성 화순 장흥 강진 해남 영암 무안 함평 영광 장성 완도 진도 신안 포항 경주 김천 안동 구미 영주
  영천 상주 문경 경산 의성 청송 영덕 청도 성주 칠곡 예천 봉화 울진 울릉 창원 마산 진해 진주 통영 사천 김해 밀양 거제 양산 함안
  창녕 남해 하동 산청 함양 거창 합천 서귀포`);
const PLACE = `${PLACES}(?:특별시|광역시|특별자치[시도]|[시군도])?`;
/** A Korean province or city, with its district if one follows. */
export const KOREAN_PLACE = `${PLACE}(?: ${PLACE}(?![가-힣]{2}[구군읍면동]))?(?: [가-힣]{1,4}[시구군읍면동](?![가-힣]*[다고며] )){0,2}`;

/** Place names that are also common nouns. */
export const AMBIGUOUS_PLACE =
  buildAlternation(`경기 예산 고양 부여 화성 공주 진도 보은 음성 양산 장성 상주 영광 강화 구리 인제 완주 진주 고성 이천 오산 무안 거창 양주
  정선 구미 성주 진해 세종 경상 용인 광명 안성 전주 대전 의성 신안 부안 서천 성남`);

export const US_STATE =
  buildAlternation(`AL AK AZ AR CA CO CT DE DC FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ NM NY NC ND OH OK OR PA RI
  SC SD TN TX UT VT VA WA WV WI WY ON BC QC AB NSW VIC QLD`);
export const US_STATE_NAME =
  buildAlternation(`Alabama Alaska Arizona Arkansas California Colorado Connecticut Delaware Florida Georgia Hawaii Idaho Illinois Indiana Iowa
  Kansas Kentucky Louisiana Maine Maryland Massachusetts Michigan Minnesota Mississippi Missouri Montana Nebraska Nevada
  New_Hampshire New_Jersey New_Mexico New_York North_Carolina North_Dakota Ohio Oklahoma Oregon Pennsylvania Rhode_Island
  South_Carolina South_Dakota Tennessee Texas Utah Vermont Virginia Washington West_Virginia Wisconsin Wyoming`);

const regionNames = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const countryNames = LETTERS.flatMap((first) => LETTERS.flatMap((second) => regionNames.of(first + second) ?? []));
export const COUNTRY = `(?:${countryNames.map(RegExp.escape).join("|")}|UK|USA?|Korea|England|Scotland|Wales)`;
