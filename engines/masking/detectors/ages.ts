import type { Span } from "../../essay/span.ts";
import { compilePatterns, findByRules, MONTH, type Rule, WORD_START } from "../pattern.ts";

const { raw } = String;
export const KOREAN_DATE = raw`(?:19|20)?\d\d(?:[./-] ?\d\d?[./-] ?\d\d?\.?|년(?: ?\d\d?월(?: ?\d\d?일)?)?)`;
const NATIVE_NUMBER = "(?:스물|스무|서른|마흔|쉰)(?: ?(?:하나|한|둘|두|셋|세|넷|네|다섯|여섯|일곱|여덟|아홉))?";
const AGE = raw`(?:(?:만 ?)?(?<![\d.,~-])(?:1[89]|[2-6]\d) ?[살세]|${WORD_START}${NATIVE_NUMBER} ?살)`;
/** After an age or a birth year, these make it a limit, a time in the past, or another person's. */
const NOT_CURRENT = raw`(?![가-힣]?들|[기대트]|부터|까지| ?[~-]| ?(?:이[상하]|미만|초과|전후|차이|때|무렵|시절|되던|많|어[린리]|[위연]|아래|터울)|[이가] 된 (?!저|제|지금|올해)|에(?! 불과)|[의인]? (?:[가-힣]{1,4} )?(?:고객|손님|환자|동료|선배|후배|친구|어르신|청년들|사용자|소비자|직원|팀원|회원|학생들|대상|타[깃겟]|사장|아[버들]|어머|동생|[을를] ))`;
const GENDER = "(?:[ ,/]{1,2}([남여][성자])(?![가-힣]*들))?";

const DAY = raw`\d\d?(?:st|nd|rd|th)?`;
const YEAR = raw`(?:19|20)\d\d`;
const ENGLISH_DATE = raw`(?:(?:the )?${DAY}(?: of)? ${MONTH}\.?(?:,? ${YEAR})?|${MONTH}\.?(?: ${DAY}\b)?(?:,? (?:of )?${YEAR})?|\d{1,4}[./-]\d\d?[./-]\d{1,4}|${YEAR}|'\d\d)`;
const ENGLISH_NUMBER = raw`(?:1[89]|[2-6]\d|(?:[Tt]wenty|[Tt]hirty|[Ff]orty|[Ff]ifty|[Ss]ixty)(?:[- ](?:one|two|three|four|five|six|seven|eight|nine))?)`;
const SUBJECT_IS = raw`(?:\bI(?: am|'m)|\b(?:[Ss]?[Hh]e)(?: is|'s)|(?:applicant|candidate) is)`;

const RULES: Rule[] = [
  {
    cue: /\d ?[살세생]|[년일월] ?생|스[물무]|서른|마흔|쉰|태어|출생|세상에 나|생일|생년|학번|띠|빠른 ?\d|0대|나이|성으로|자로서/g,
    patterns: compilePatterns(
      raw`(?<![\d.])((?:빠른 )?${KOREAN_DATE} ?생)(?![산활각성명]| 김지영)${NOT_CURRENT}${GENDER}`,
      `(${AGE})${NOT_CURRENT}${GENDER}`,
      `(${AGE}|${NATIVE_NUMBER})(?=(?:의|이?라는) (?:[가-힣]{1,4} )?나이|(?:인|의|이 된|[을를] 앞둔) (?:저|제|지금|올해)|입니다|에 [^.]{0,20}(?:지원|도전)[하합])`,
      raw`(?:올해로?|나이[는가]?|이제|벌써|어느덧) (?:나이 )?(${NATIVE_NUMBER}(?![ 가-힣]{0,3}[살명개번])|[2-6]\d(?=입니|이[고며지]))`,
      raw`(?<![\d.])(${KOREAN_DATE})(?=[에,]? (?:[^\s.]{1,10} ){0,4}?(?:태어[났나]|태어난 (?:저|제)|출생|(?<!가 )세상에 나))`,
      raw`(?:생일|생년월일)[은이인:]? ?(${KOREAN_DATE}|\d\d?월 ?\d\d?일|\d{6,8})`,
      raw`((?:(?<!\d)(?:19|20)?\d\d년 )?${WORD_START}(?:쥐|소|범|호랑이|토끼|용|뱀|말|양|원숭이|닭|개|돼지)띠)`,
      raw`(빠른 ?(?:19)?[089]\d)(?=[이라인입])`,
      raw`(?<!\d)(\d\d ?학번)(?! ?(?:선배|후배|들))`,
      `([2-5]0대 ?(?:[초중후]반)?)(?: ([남여][성자]))?(?=(?:인|의|이 된|에 접어든) (?:저|제가|나이)|입니다)`,
      `${WORD_START}([남여][성자])(?=(?:으?로서|인 (?:저|제가)))`,
    ),
  },
  {
    cue: /[Bb]orn|[Bb]irth|DOB|D\.O\.B|old\b|\b[Aa]ged?\b|\bI(?: am|'m)|\bis \d|turn|[Aa]s a (?:wo)?man|[Nn]ow |At \d|the world|[Bb]eing \d|\bI(?: will|'ll) be|\(b\./g,
    patterns: compilePatterns(
      raw`(?:(?:\bI|\b[Ss]?[Hh]e|applicant|candidate) was born|\bBorn|(?:arrived in|came into|entered) the world|\(born|\(b\.|, born|[Hh]aving been born|[Bb]eing born)(?: and raised)?(?: in (?!${MONTH} )[A-Z][\w ,]{1,30}?)?,?(?: [oi]n|:)? (${ENGLISH_DATE})(?!\w)`,
      raw`(?:[Dd]ate of [Bb]irth|[Bb]irth ?(?:date|day|year)|DOB|D\.O\.B\.?)(?: is| as|:|,)?(?: on)? (${ENGLISH_DATE})(?!\w)`,
      raw`(?:${SUBJECT_IS}|\bI(?: will|'ll) be|\b[Bb]eing(?= \d\d [a-z]{2,5} )|\b[Nn]ow|\bAt(?! \d+[,.] [a-z]+ (?:was|were)))(?: (?:now|only|just|currently|already))? (${ENGLISH_NUMBER}(?: years old| years of age|(?=[,;]|\.(?!\d)| and | now| (?:next|this|in|has|is|does|did|means) )))`,
      raw`(?:${SUBJECT_IS}|\b[Aa]s|\b[Bb]eing) an? (${ENGLISH_NUMBER}[- ]years?[- ]old(?: (?:wo)?man| (?:fe)?male| mother| father)?)`,
      raw`(?:\b[Mm]y age(?: is|,)|\b[Nn]ow aged?|\bAged|, aged?|\bI (?:just |recently |will )?turn(?:ed)?) (${ENGLISH_NUMBER})(?![\d%-]| (?:to|and over|or|(?!this)[a-z]+s\b))`,
      raw`(?:${SUBJECT_IS}|\b[Nn]ow)(?: now)? in (?:my|his|her) ((?:(?:early|mid|late)[- ])?(?:[2-6]0s|twenties|thirties|forties|fifties|sixties))`,
      raw`\b[Mm]y ([2-6]\d(?:st|nd|rd|th) birthday)`,
      raw`\b[Aa]s a ((?:wo)?man)(?=,| in )`,
    ),
  },
];

/** The writer's birth date or current age, and a gender stated with it. */
export const findAges = (text: string): Span[] => findByRules(text, RULES);
