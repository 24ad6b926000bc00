import { isFunctionWord } from "#engines/essay/terms";

export interface Phrase {
  text: string;
  /** The base keyword score, before frequency is applied. */
  weight: number;
}

/** Stop words for job applications. */
const GENERIC = new Set(
  `경험 생각 노력 역량 능력 지원 지원자 입사 회사 기업 귀사 직무 업무 분야 사람 자신 본인 저희 우리 당시 이후 이전 결과 과정 문제 목표 방법 방식
  이유 때문 부분 내용 상황 시간 기간 시절 바탕 중요 필요 가능 다양 최고 최선 모습 마음 자세 태도 정도 경우 가지 하나 처음 마지막 다음 현재 미래
  최근 앞으로 스스로 모두 서로 무엇 이것 그것 여러분 대학 대학교 학교 학년 학기 관련 기반 중심 수행 진행 활동 활용 성장 발전 도움 관심 기회 의견 역할
  가장 매우 항상 정말 많이 함께 직접 먼저 바로 다시 또한 특히 모든 여러 다른 같은 이런 그런 어떤 각자 매일 매주 매번 동안 통해 위해 대해 따라 실제 결국 그리고 하지만
  그래서 첫째 둘째 셋째 번째 사실 사이 덕분 계기 가치 인재 전문가 동시 이상 이하 대부분 기존 해당 전체 보다 더욱 계속 이제 지금 하루 오늘 이번 제가 저는 저의 저를
  누구 남들 자리 나중 끝까지 이야기 시작 마무리 의미 최대 최대한 조금 아직 이미 오히려 물론 주변 평소 가운데 그대로 제대로 이때 그때 우선 사용 확인 해결 생활 일이 것이 차이 특성 사회 조직 성과 어려움 구성원 상대방 친구 순간 대신 신입 정작 일단 여전히 거의 마침 당장 전부 일부
  work time year years month months week weeks day days people person thing things way ways part lot role job team company experience
  project projects cycle candidacy candidate hi hello thanks thank regards dear new good best great important able future past end
  current previous number example need needs help make like use used well term long continue focus goal goals effort efforts area areas
  member members opportunity problem result hour hours three four five six second third whole right small large big set kind point order support
  monday tuesday wednesday thursday friday saturday sunday mondays fridays saturdays january february march april june
  july august september october november december`.split(/\s+/),
);

const NOUN_PARTICLE =
  /^(.{2,}?)(?:님|분)?들?(?:께서|에도|에서는|에서도|에서의|에게는|으로는|으로서|으로써|이라는|입니다|에서|에게|에는|으로|로서|라는|까지|부터|처럼|와의|과의|[을를의에와과로이가은는도])$/;
const INFLECTED =
  /(?:[하되있없않었았였했겠렸졌싶같많좋높낮작크받찾맡삼겪얻넣놓쌓갖잡듣믿알읽먹남넘맞깊넓]|니다|[하되이으보주가오키리우내]면서?|으?며|[는은던을게히듯데할될된운른린낸친긴온본준난든진줄볼낼릴울]|[하되보주가오]고|[하되]기|[하되]지|[해돼어아워려져쳐겨켜춰여눠봐]서?|지만|도록|[한인적]|다|[하되]여|[하이주으오보]신|[춘낀쁜픈큰둔뜬뛴쓴]|고자|더라|니라|[보하]니|부터|쯤|는가|기만|[름칙각]대)$/;
const NOUN_DESPITE_ENDING =
  /(?:원인|디자인|캠페인|라인|개인|법인|할인|승인|권한|기한|실적|목적|성적|웨어|미디어|언어|영어|국어|본어|제어|참여|급여|손해|피해|재고|가게|사진|엔진|자본|기준|수준|표준)$/;
const VERB_STEM =
  /(?:하|되|시키|드리|만드|나누|나타나|느끼|보이|보내|보여주|이루|다루|배우|키우|세우|줄이|높이|늘리|올리|바꾸|모으|가지|이끄|지키|지내|만나|모르|따르|부르|들어[오가]|나[오가]|[아어여][가오지주보내]|[려어아여][오가]|[리추치르기]|없|있)$/;
const DETERMINER = /^(?:a|an|the|our|my|their|its|of|for|in|on|with|and|across|between|from|into)$/i;

/** Returns probable nouns and compounds, detected by particles (Korean) or capitals and adjacent words (English). */
export function findNounPhrases(sentence: string): Phrase[] {
  const runs = sentence
    .replace(/https?:\S+|\[[A-Z]+\]/g, ",")
    .split(/[^\p{L}\d .+#/&'’-]|\.(?= |$)| [-/&] |(?<![A-Za-z])['’]|['’](?![a-z])/u);
  const isKorean = /[가-힣]/.test(sentence);
  return runs.flatMap((run, index) =>
    isKorean ? findKoreanPhrases(run.split(" ")) : findEnglishPhrases(run.split(" "), index === 0),
  );
}

const isTerm = (word: string): boolean =>
  /^\p{L}./u.test(word) && !GENERIC.has(word.toLowerCase()) && !/^[O○X]{2}/.test(word);
const isKoreanNoun = (word: string): boolean =>
  isTerm(word) && (!INFLECTED.test(word) || NOUN_DESPITE_ENDING.test(word));

function findKoreanPhrases(words: string[]): Phrase[] {
  return words.flatMap((word, index) => {
    const noun = /^[A-Za-z][\w.+#&/-]*/.exec(word)?.[0] ?? NOUN_PARTICLE.exec(word)?.[1] ?? "";
    const isLatin = /^[A-Za-z]/.test(noun);
    const couldBeVerb = /[은는을도가로]$/.test(word) || /기[에를]$/.test(word);
    if (
      !isKoreanNoun(noun) ||
      (couldBeVerb && VERB_STEM.test(noun)) ||
      /에서?$|에게$|으로$|^저희/.test(noun) ||
      (word.endsWith("도") && /[확족성효잡호]$/.test(noun))
    )
      return [];
    const singleNoun = { text: noun, weight: isLatin ? 1.8 : 0.4 + Math.min(noun.length, 5) * 0.25 };
    const previousWord = words[index - 1] ?? "";
    const formsCompound =
      isKoreanNoun(previousWord) && !/[을를의에와과로이가은는도고서만지기나면께별째량]$/.test(previousWord);
    return formsCompound ? [singleNoun, { text: `${previousWord} ${noun}`, weight: 1.45 }] : [singleNoun];
  });
}

function findEnglishPhrases(words: string[], isSentenceStart: boolean): Phrase[] {
  const phrases: Phrase[] = [];
  const isContent = (word = ""): boolean =>
    /^[A-Za-z][\w.+#/&-]+$/.test(word) && !isFunctionWord(word) && !/[a-z](?:ed|ly)$/.test(word);
  const firstWordIndex = words.findIndex((word) => /\p{L}/u.test(word));
  const isName = (index: number): boolean =>
    isContent(words[index]) &&
    (isSentenceStart && index === firstWordIndex ? /.[A-Z]/ : /[A-Z]/).test(words[index] ?? "");

  for (let start = 0; start < words.length; start++) {
    const isProperName = isName(start);
    if (!isProperName && !(isContent(words[start]) && DETERMINER.test(words[start - 1] ?? ""))) continue;
    let end = start + 1;
    while (
      end - start < (isProperName ? 4 : 2) &&
      (isProperName ? isName(end) : isContent(words[end]) && !isName(end) && !words[end]?.endsWith("ing"))
    )
      end++;
    const run = words.slice(start, end);
    const isVerbal = !isProperName && (words[start - 1] === "and" || run[0]?.endsWith("ing"));
    if (isProperName ? run.some(isTerm) : run.every(isTerm) && !isVerbal) {
      phrases.push({ text: run.join(" "), weight: (isProperName ? 1.6 : 0.9) + (run.length > 1 ? 0.5 : 0) });
    }
    start = end - 1;
  }
  return phrases;
}
