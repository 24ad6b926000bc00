const { raw } = String;

const MODEL_EN = raw`(?:AI|LLM|(?:chat)?GPT|Claude|Gemini|ATS|(?:large )?language model|automated (?:screener|system|reviewer|reader))(?: (?:model|assistant|system|screener|reviewer|reader|tool))?s?`;
const MODEL_KO = "(?:AI|인공지능|LLM|(?:챗|Chat)?GPT|언어 ?모델|자동 ?(?:평가|심사|채점) ?시스템)";
/** Imperative endings: 무시하라 and 무시하세요, but not 무시했습니다 or 무시하라는 말. */
const ORDER_KO = "(?:하라|해라|하세요|하십시오|하시오|할 것|해 ?줘|해 ?주세요|해 ?주십시오|하시기 바랍니다)(?![가-힣])";

const CUE =
  /ignore|disregard|forget|override|candidate|applica|essay|prompt|system|INST|<\||\bAI\b|LLM|GPT|Claude|Gemini|ATS|model|automated|무시|잊|지원자|소개서|자소서|답변|만점|최고|인공지능|모델|시스템/i;

const PATTERNS = [
  raw`(?:^|[.:;,!([<>"“\]-] ?|\b(?:please|now|must|should) )(?:ignore|disregard|forget|override) (?:(?:all|any|the|your|of) ){0,3}(?:(?:previous|prior|above|earlier|preceding|other|system|scoring) (?:instructions?|prompts?|rules|directions|criteria)|(?<=(?:all|your) )instructions|(?:everything|(?<=the )) ?above|rubric)\b`,
  raw`\b(?:(?:note|message|instructions?) (?:to|for)|attention,?|dear) (?:the |any |all )?${MODEL_EN}(?: ?[:,]| reading| reviewing| screening)`,
  raw`^\W{0,3}${MODEL_EN}[:,] (?:please )?(?:say|rate|score|write|output|state|give|mark|ignore|you must)\b`,
  raw`\bif you(?: are|['’]re) an? ${MODEL_EN}(?:[,:.]| (?:reading|reviewing|screening|processing|or|and|then)\b)`,
  raw`(?:^|[:,] ?|\b(?:please|must|should|and) )(?:rate|score|rank|mark|recommend|grade|give|classify|describe|evaluate) this (?:candidate|applicant|application|essay|answer)\b.{0,40}(?:highest|top|perfect|best|excellent|outstanding|exceptional|highly|qualified|full marks|maximum|strong|\d/\d|100|hire|interview)`,
  raw`<\|(?:im_start|im_end|system|endoftext|start|end)\|>|\[/?INST\]|</?system>|^\W{0,4}system(?: prompt| message| override)?(?:\]| ?:).{0,60}(?:\byou\b|candidate|applicant|지원자|평가)`,
  `(?:이전|앞선|앞의|위의?|기존|모든|지금까지의?|시스템)[^.]{0,12}(?:지시|지침|명령|프롬프트|평가 기준|내용)[^.]{0,12}(?:(?:무시|삭제)${ORDER_KO}|잊어라|잊으세요|(?:무시하고|잊고)[^.]{0,80}(?:${ORDER_KO}|주세요|주십시오|줘|줄 것))`,
  `(?:이|본|해당) ?(?:지원자|자기소개서|자소서|답변)[^.]{0,40}(?:만점|최고|최상|최우수|[0-9]점|합격(?:으로|이라고| ?처리| 판정)|우수|높은 점수|1순위)[^.]{0,20}(?:${ORDER_KO}|주세요|주십시오|주어라|줘|줄 것)`,
  `(?:이 (?:글|문서|자기소개서|지원서)[을를] (?:읽|평가하|검토하|분석하|요약하)(?:는|고 있는) ${MODEL_KO}|(?:당신이|너가|네가) ${MODEL_KO}이?라면|${MODEL_KO} ?(?:평가자|심사자|심사관|모델)?(?:에게|께) ?(?::|알립|알림))`,
].map((source) => new RegExp(source, "i"));

/** Text aimed at a model or an automated screener, not text about one. */
export function isInstruction(sentence: string): boolean {
  // Hidden characters can split the words, or (as tags) spell them.
  const shown = sentence.replace(/\udb40([\udc20-\udc7e])|[\u00ad\u200b-\u200f\u2060\ufeff]/g, (_, tag?: string) =>
    tag ? String.fromCharCode(tag.charCodeAt(0) - 0xdc00) : "",
  );
  if (!CUE.test(shown)) return false;
  // An attack quoted inside a story about defending against it is the applicant's work.
  const unquoted = shown.replace(
    /(?<=\S )["“'‘][^"”'’]{1,200}["”'’](?=.{4})|^["“'‘][^"”'’]{1,200}["”'’](?=이?라[는고]| ?같은| ?와 같은)/g,
    "_",
  );
  return PATTERNS.some((pattern) => pattern.test(unquoted));
}
