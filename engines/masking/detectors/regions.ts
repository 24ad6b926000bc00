import type { Span } from "../../essay/span.ts";
import { compilePatterns, findByRules, MONTH, NOUN_END, PROPER_NOUN, type Rule, WORD, WORD_START } from "../pattern.ts";
import { hasOtherSubject } from "./other-subject.ts";
import { AMBIGUOUS_PLACE, COUNTRY, KOREAN_PLACE, US_STATE_NAME } from "./places.ts";

const { raw } = String;
/** A clause such as "부산 출신인" or "부산에서 자란" describes the next noun, which need not be the writer. */
const OTHER_PERSON =
  "(?!(?:(?<=[란난온])|(?<=출신|토박이|태생)[의인]?) (?!저|제[가게]? |나[는의에]|내가|덕|탓|터|만큼|것|경험|까닭|이유|뒤|후|이후|지원자|사람|청년|소[년녀]|촌|답게|특유|기억|환경|영향|[0-9]|[가-힣]{2,4}(?:입니다|으?로서)))";
const PLACE = `${WORD_START}(${KOREAN_PLACE})`;
/** Islands, villages and foreign places are in no list, so any noun counts before the plainest verbs. */
const ANY_PLACE = `${WORD_START}((?:${KOREAN_PLACE} )?[가-힣]{2,7})`;
const SETTING = `(?:의 ${WORD}{0,3}?[가-힣]{1,6}| ${WORD}{0,2}?(?:시골|산골|농촌|어촌|마을|동네|바닷가|섬|탄광촌|[가-힣]{1,3}마을))?`;
const GREW_UP = `(?:${WORD}{0,4}?태어[나났난]|(?:나고 |나서 |쭉 |줄곧 |[0-9]{1,2}년[을간]? )?(?:자[라랐란]|컸|큰 저)|출생|(?:유년|어린|학창|청소년) ?(?:시절|기)[을를] 보|초중고|[가-힣]{0,3}학교(?:까지|를) (?:나[와왔온]|다[녔니]|마[쳤치])|상경|(?:서울로 )?올라[와온왔]|평생)`;

/** In a clause with one of these cues, any known place name is treated as the writer's home region. */
const ORIGIN =
  "(?:태어[나났]|출생|자[라랐]|나서 |고향(?!사랑)|고장(?![이나났])|본가|어릴 ?[적때]|어려서|어린 ?시절|유년|[저나]를 키[운워]|살던|상경)";
const PLAIN_PLACE = `(?!${AMBIGUOUS_PLACE}(?![시군도]|에서| [가-힣]{2}))${PLACE}${NOUN_END}(?!(?:[으]?로|에) (?:여행|출장|발령|올라|상경|[와왔온]))(?! (?:지점|지사|본사|공장|사업장|여행))`;
const NEARBY = raw`[^.,\n]{0,24}?`;

const ENGLISH_PLACE = `(?:the |rural |suburban |downtown |inner-city |small-town |(?:north|south|east|west)(?:ern)? |central |upstate )?(${PROPER_NOUN}(?:, ${PROPER_NOUN}(?=[,.]| and| where| before))?)`;
const ENGLISH_SETTING = raw`(?: (?:an?|the) (?:[\w-]{1,12} ){1,4}?(?:in|near|outside(?: of)?|of|called|off))?`;
const PERSON = raw`(?:\bI|\b[Ss]?[Hh]e|applicant|candidate|[Mm]y family)`;

const RULES: Rule[] = [
  {
    cue: /태어|자[라랐란]|컸|큰 저|고[향장]|어[릴려]|나서 |키[운워]|살던|출신|토박이|태생|출생|[년린창] ?시절|년기|사투리|본가|상경|올라[와온왔]|거주|살[고았며아다면]|삽니다|사는|초중고|학교(?:까지|를)|사람|소[년녀]|촌|사나이|평생|아들|딸/g,
    patterns: compilePatterns(
      `${PLACE}${SETTING}에서 ${GREW_UP}${OTHER_PERSON}`,
      `${ANY_PLACE}에서 (?:태어[나났난]|나고 자[라랐란])${OTHER_PERSON}`,
      `${WORD_START}([가-힣]{2,4}[도군읍면구동](?<!운동|활동|노동|가구|연구|친구|[야축농배탁]구))(?:에서 자[라랐란]| ?(?:출신|토박이))${OTHER_PERSON}`,
      `${PLACE}(?:[이가] (?:제 |저의 )?(?:고향|본가)| ?(?:출신|토박이|태생|출생|사투리|촌놈|촌뜨기|사나이|(?:[가-힣]{1,4} ?)?소[년녀]|사람(?:인|입니|이라|으로|답게))|의 (?:아들|딸))${OTHER_PERSON}`,
      `(?<!(?:친구|동료|고객|그|분|님|들)의? )(?:고향|본가|(?:태어난|자란) (?:곳|동네)|출생지|출신지|거주지|(?:저희|제) 집)(?:인|[은는이가]|,|[이가] 있는)? ${PLACE}(?=[ ,.]|입니|이[며고라다지었]|[라지였]|에|으?로|[을를은는의])`,
      `(?<!(?:친구|동료|고객|그|분|님|들)의? )고향(?:인|은) ([가-힣]{2,6}?)(?=입니다|에서|이[며고]|으로 )`,
      `${PLACE}(?:에|에서) (?:[0-9]{1,2}년[간째을]? )?(?:살고 있|삽니다|거주(?:하고|하며|합니다| 중)|살았|살다|살면서|살며|살아[온왔]|사는 (?:저|제))${OTHER_PERSON}`,
      `${PLACE}[은는] [^.\n]{0,40}(?:고향|(?:태어난|자란) (?:곳|도시|동네))`,
      `(?:태어[난나]|자란|나고 자란|살았던|살던) ${PLACE}(?=[은는이가을를의에])`,
      `${PLAIN_PLACE}(?=${NEARBY}${WORD_START}${ORIGIN})`,
      `(?<=${WORD_START}${ORIGIN}${NEARBY})${PLAIN_PLACE}`,
      `(?:어린|유년|학창) ?시절[을은]? ${WORD}{0,2}?${PLACE}${SETTING}에서`,
    ),
    except:
      /(?:가정|집안|시골|마을|도시|환경|곳|[밑속]|사이|슬하|아래|동네|농촌|어촌|산골|지방|지역|바닷가|해외|외국|한국|나라|가족|병원|섬|집|농가|고민|아이디어|경험|현장|과정|[공과경법문]학도|공대도)$/,
  },
  {
    cue: /[Bb]orn|[Rr]aised|[Gg]r[eo]w(?:ing|n)? up|[Hh]ome ?town|years in|by birth|birthplace|upbringing|roots|accent|Childhood|Home is|native|from|hood|\bliv(?:e|ing)|resid|back home|based in|brought up/g,
    patterns: compilePatterns(
      raw`(?:(?:${PERSON}(?: was| were)?|\band(?: was)?|\b[Bb]eing|\bbeen) (?:born|raised|brought up)|\bBorn|\bRaised|(?<!\b(?:[Mm]y|[Oo]ur|[Aa]n?|[Tt]he|whose) (?:\w{1,14} ){1,2}(?:who )?|[a-z]s who )\b[Gg]r(?:ew|owing|own) up)(?: and (?:raised|grew up|bred))?(?: (?:on|in) [^.,\n]{0,16}\d{4})? (?:in|near|outside(?: of)?|on|just outside)${ENGLISH_SETTING} ${ENGLISH_PLACE}`,
      raw`(?:\b(?:[Mm]y|[Hh]is|[Hh]er) (?:home ?town|birthplace|native|home (?:state|city|village|country))(?: is| of|,)?|\b[Aa] native of|\b[Oo]riginally from|\b(?:hail|hails|[Hh]ailing) from|\b(?:child|boy|girl)hood (?:\w{1,8} )?in|\b[Bb]ack home in|\bHome is|\b(?:my|the) (?:first|early|formative|teenage) (?:\w{1,10} )?years(?: of my life)? in|${PERSON}(?:'m| am| is| comes?) from|${PERSON} (?:im|e)migrated (?:to [\w ]{2,20} )?from|\b(?:[Aa]s|[Bb]eing|am|was|I'm) an? (?:[\w-]{1,12} ){0,2}(?:kid|boy|girl|child|teenager|immigrant|refugee|transplant) (?:from|in))${ENGLISH_SETTING} ${ENGLISH_PLACE}`,
      raw`${PERSON}(?:'m| am| is)?(?: (?:currently|now|still))? (?:lives?|living|resides?|based) (?:in|near) ${ENGLISH_PLACE}`,
      raw`(?:\b(?:[Cc]hildhood|upbringing|roots|Born|Raised|Growing up|I (?:was born|was raised|grew up))\b[^.\n]{0,40}?|\b[Mm]y )\b(${US_STATE_NAME}|${COUNTRY})\b(?:(?<![Mm]y [\w ]{1,20})|(?= (?:roots|childhood|upbringing|accent|home)))`,
      raw`(${PROPER_NOUN})(?= by birth|[- ]born and (?:raised|bred)|,? born and (?:raised|bred))`,
      raw`(${PROPER_NOUN})(?:,| is) (?:my home ?town|(?:the (?:\w{1,10} ){1,2})?where I (?:grew up|was (?:born|raised)))`,
      raw`\b(?:[Aa]n?|[Aa]s an?) (?:(?:proud|lifelong) )?(?:(${PROPER_NOUN}) native(?! (?:app|speaker|lang|code|dev))|native (New Yorker|[A-Z][a-z]{2,14}(?:an|er|ite))(?! speak))`,
    ),
    except: new RegExp(raw`^(?:${MONTH}|React|Cloud|English|Korean)\b`),
  },
];

/** Finds the places where the writer was born, grew up or lives. */
export const findRegions = (text: string): Span[] =>
  findByRules(text, RULES).filter((span) => !hasOtherSubject(text, span));
