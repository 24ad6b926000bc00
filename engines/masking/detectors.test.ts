import { describe, expect, test } from "vitest";
import { markMasks } from "#testing/masking";

const CASES = {
  "stated names": [
    "제 이름은 ⟦한가람⟧입니다. 동료들은 ⟦가람⟧ 씨라고 불렀습니다.",
    "안녕하십니까, 지원자 ⟦김도현⟧입니다.",
    "My name is ⟦Maren Oak⟧ and I plan routes.",
    "Everyone calls me ⟦Red⟧ at the depot.",
    "프로젝트 이름은 한마음입니다.",
    "안녕하세요. 지원자입니다.",
  ],
  "recurring family businesses": [
    "My mother runs ⟦Pennyroyal Florists⟧. ⟦Pennyroyal⟧ taught me to listen.",
    "My father works at ⟦Norvale Motors⟧. Later I interned at Norvale Motors.",
    "아버지께서 운영하시는 ⟦솔바람식당⟧에서 일했습니다. ⟦솔바람식당⟧ 단골이 늘었습니다.",
  ],
  "home districts and children": ["⟦유성구⟧에서 자랐습니다.", "저는 ⟦두 아이의 엄마⟧입니다."],
  phones: [
    "⟦010 - 0000 - 1234⟧, ⟦(02) 000-1234⟧, ⟦+82 10 0000 1234⟧",
    "⟦01000001234⟧로, ⟦+44 20 7946 0000⟧",
    "⟦415 555 0132⟧ or ⟦(415) 555–0133⟧ or ⟦555.123.4567⟧",
    "In Lyon it is ⟦06 12 34 56 78⟧, and in Leeds ⟦07700 900123⟧.",
    "Berlin: ⟦030 12345678⟧. Madrid: ⟦612 345 678⟧. Pune: ⟦98765 43210⟧.",
    "⟦０１０－００００－１２３４⟧ 또는 ⟦공일공 일이삼사 오육칠팔⟧",
    "Call me on ⟦8123 4567⟧.",
    "2019.03 2020-2021, react@18.2.0, +1 200 000, +120000000원, 10.0.19041.1234",
    "03.2019 - 05.2021, 01/2020 - 06/2021, 2016.03.02 - 2022.02.25",
    "Order 415-555-0132 shipped late, and ISBN 0-306-40615-2 was missing.",
  ],
  "e-mail addresses": [
    "⟦a.b @ example.com⟧, ⟦ab(at)example(dot)org⟧, ⟦ab at example dot com⟧",
    "Write to ⟦maren.oak@exam\nple.com⟧ today.",
    "Write to ⟦maren.oak@exam ple.com⟧ today.",
    "Write to ⟦maren-\noak@example.com⟧ today.",
    "Write to ⟦maren@example.\ncom⟧ today.",
    "Please write to\n⟦maren@example.com⟧ today.",
  ],
  links: [
    "See ⟦linkedin.com/in/m-oak-12⟧ and ⟦https://quill7.tistory.com/3⟧.",
    "My portfolio is at ⟦routes.example.dev⟧.",
    "카카오톡 아이디는 ⟦quill_77⟧입니다. I post as ⟦@routecharts⟧.",
    "I read docs.python.org, used Node.js at Booking.com, and added @Transactional.",
  ],
  addresses: [
    "저는 ⟦경기도 성남시 분당구 새솔로 12번길 7, 한빛아파트 101동 1203호⟧에 삽니다.",
    "집은 ⟦마포구 가람동 123-4⟧입니다.",
    "I live at ⟦48 Larkspur Lane, Apt 3B, Dayton, OH 45402⟧ with a cat.",
    "Post goes to ⟦7 Mill Road, Leeds LS1 4AB⟧ or ⟦Lindenstraße 5, 10115 Berlin⟧.",
    "매출을 두 배로 45% 늘렸고 서울시 최초로 3개 지점을 열었습니다.",
  ],
  ages: [
    "⟦29살⟧에 불과하지만 ⟦1998년생⟧ ⟦여성⟧ 가운데 처음이었습니다.",
    "올해 ⟦스물아홉⟧인 저는 ⟦17학번⟧입니다.",
    "I was born on ⟦3 May 1994⟧. I am ⟦32 years old⟧.",
    "As a ⟦29-year-old⟧ I changed careers.",
    "만 65세 이상 고객과 20살 때 만난 1990년생 선배",
    "I replaced a 20-year-old system.",
  ],
  schools: [
    "⟦한빛대학교⟧ 경영학과를 졸업했고 ⟦한빛대⟧ 방송국에서 일했습니다.",
    "⟦연세대⟧에서 배운 통계와 ⟦새솔고⟧ 시절의 습관",
    "At ⟦Georgia Tech⟧ I led a club, then studied at the ⟦University of Northmoor⟧.",
    "I graduated from ⟦Alder College⟧ in 2020.",
    "대학교 3학년 때 전문대학을 그만두고 네트워크를 배웠고 졸업 후에 일했습니다.",
    "한빛대학교 재학생을 대상으로 설문했습니다.",
    "한빛대학교에 학사 시스템을 납품했고 서울대학교병원에서 봉사했습니다.",
    "I built a portal for the University of Northmoor under the MIT license.",
  ],
  regions: [
    "저는 ⟦전남 순천⟧에서 태어나 자랐습니다.",
    "제 고향은 ⟦부산⟧입니다. ⟦흑산도⟧ 출신으로 ⟦전라도⟧ 사투리를 씁니다.",
    "I was born and raised in ⟦Leeds⟧, and I am originally from ⟦Cork⟧.",
    "부산에서 2년간 근무하며 부산 출신 동료와 일했습니다.",
    "The idea was born in Leeds.",
  ],
  relatives: [
    "⟦은행원⟧이신 아버지께 정직을 배웠습니다.",
    "어머니는 ⟦초등학교 교사⟧로 30년간 근무하셨습니다.",
    "⟦누리전자⟧에 근무하시는 아버지를 보며 컸습니다.",
    "어머니께서는 ⟦총무 부서⟧에서 ⟦파트장⟧을 맡고 계셨습니다.",
    "아버지께서 운영하시던 ⟦영어학원⟧에서 채점을 도왔습니다.",
    "My father is a ⟦retired judge⟧, and my mother, a ⟦nurse⟧, taught me patience.",
    "My uncle runs a ⟦bakery⟧ and my aunt works at ⟦Fernhill Freight⟧.",
    "성실하신 아버지는 제가 개발자가 되기를 바라셨습니다.",
    "고객의 어머니는 간호사로 일하셨습니다.",
    "My mother was seen by a doctor.",
  ],
};

describe.each(Object.entries(CASES))("%s", (_kind, texts) => {
  test.each(texts)("%j", (text) => expect(markMasks({ essays: [text] })).toEqual([text]));
});

test("a cycle that is not blind masks only names and contact details", () => {
  const text = "⟦한가람⟧입니다. 부산 출신이고 한빛대학교를 졸업한 29살입니다. ⟦010-0000-1234⟧";
  expect(markMasks({ essays: [text], name: "한가람", blind: false })).toEqual([text]);
});
