import { findSpans, type Span } from "../../essay/span.ts";
import { buildAlternation, compilePatterns, findByRules, getContext, type Rule } from "../pattern.ts";

const { raw } = String;
const TOP_LEVEL_DOMAIN =
  buildAlternation(`com net org io dev me co kr site page app info xyz blog tech ai ee so gg be uk de us ca in fr
  name link ly design studio art work edu cc tv`);
/** A path may continue after a line break that follows a slash or a hyphen. */
const LINK = new RegExp(
  raw`(?<![\w@./-])(?:https?://)?(?:[a-z\d][\w-]{0,62}\.){1,6}${TOP_LEVEL_DOMAIN}(?![a-z\d])(?:/(?:[\w@%~+=&?#./-]|(?<=[/-])\n(?=[a-z\d][\w/-]{0,40}(?![^\n]))|(?<=/in/[^\s/]{0,12})[가-힣])*)?(?<![.?#-])`,
  "gi",
);
/** A link with a path may be anyone's page, so it is shown only if it leads to reference material. */
const REFERENCE_LINK =
  /^(?:https?:\/\/)?(?:www\.)?(?:(?:docs?|developers?|learn|help|support|api|news|careers?|recruit)\.(?!google)|[\w.-]*\b(?:wikipedia|w3|ietf|mozilla|python|gov|go\.kr)\b)|\/(?:docs?|api|checkout|careers?|stable|latest|tutorials?|guides?|manual|wiki)\b/i;
/** Sites that give each person a subdomain. */
const PROFILE_SUBDOMAIN =
  /[\w-]\.(?:github\.io|gitlab\.io|tistory\.com|notion\.site|blogspot\.com|wordpress\.com|substack\.com|medium\.com|netlify\.app|vercel\.app|wixsite\.com|myportfolio\.com|pages\.dev|oopy\.io|carrd\.co|imweb\.me|tumblr\.com)/i;
const OWN_SITE =
  /(?:portfolio|blog|\bmy (?:\w+ ){0,2}(?:domain|site|website|page|work|profile|writing|code)|^\W*(?:website|web|homepage|url)|도메인|(?:제|내) (?:사이트|홈페이지|웹)|포트폴리오|블로그|개인 ?(?:홈페이지|사이트)|홈페이지 ?[:|])[^.\n]{0,25}$/i;
const SERVICE =
  buildAlternation(`[Gg]it[Hh]ub [Gg]it[Ll]ab [Ll]inked[Ii]n [Ii]nstagram [Tt]witter [Tt]elegram [Ss]kype [Dd]iscord [Ss]lack IRC irc
  [Kk]aggle [Ww]e[Cc]hat [Kk]akao(?:[Tt]alk)? 깃허브 깃헙 인스타그램 인스타 카카오톡 카톡 텔레그램 트위터 유튜브 블로그 링크드인 백준 틱톡 스레드 트위치 페이스북 브런치 벨로그 캐글 디스코드 라인 위챗 [Tt]ik[Tt]ok [Tt]witch [Rr]eddit [Bb]ehance [Dd]ribbble [Ll]eet[Cc]ode`);
const HANDLE = raw`[A-Za-z][\w.-]{1,38}[A-Za-z\d_]`;

const HANDLE_RULES: Rule[] = [
  {
    cue: /@/g,
    patterns: compilePatterns(raw`(?<![\w@./-])(@[a-z_][\w.-]{1,38}\w|@[A-Z]\w{0,30}[_\d]\w{0,30})(?![\w/(-])`),
    except:
      /^@(?:media|import|keyframes|param|property|override|staticmethod|classmethod|dataclass|mentions?|channel|here|everyone|types|test|apply)$/,
  },
  {
    cue: new RegExp(`${SERVICE}|아이디|닉네임|계정|핸들|활동명|채널|필명|handle|username|nick`, "g"),
    patterns: compilePatterns(
      raw`${SERVICE} ?(?:ID|id|[Hh]andle|[Uu]sername|[Nn]ick(?:name)?|[Aa]ccount|아이디|계정|닉네임)(?:[은는:]| is| \|)? ?['"(]?(?!(?:and|for|with|was|to|that|the|has|of|in|from)\b)(${HANDLE})`,
      raw`${SERVICE}(?: ?:| \|) ?((?=[a-z]|\S*[\d_])${HANDLE})(?![\w:/]| [a-z])`,
      raw`(?:[Mm]y (?:\w+ )?(?:handle|username|nick) is|제 아이디는) ['"]?(${HANDLE})`,
      raw`(?<![\w.-])(${HANDLE})['"]?(?:이?라는|이?란) (?:아이디|닉네임|계정|핸들|활동명|ID)`,
      raw`(?:\b(?:the|my) (?:handle|username)|(?:아이디|닉네임|계정)[은는]?) ['"]?((?=[\w.-]*[\d_])${HANDLE})`,
      raw`\b(?:under|by|as|use) the (?:handle|username|nickname|alias) ['"]?(${HANDLE})`,
      raw`${SERVICE} ['"(]?([a-z][a-z\d]{0,20}[._\d][\w.]{0,20}[a-z\d])(?![\w./])`,
      raw`(?:채널|블로그|계정) ['"]([^'"\n]{2,20})['"][을를에]서? (?:혼자 |직접 )?(?:운영|연재|개설)`,
      raw`['"]([^'"\n]{2,20})['"]이?라는 (?:이름의 )?(?:유튜브 )?(?:채널|블로그|계정)[을를] (?:직접 )?(?:운영|개설|만들)`,
      raw`['"]([^'"\n]{2,20})['"]이?라는 (?:필명|닉네임|활동명)`,
      raw`${SERVICE}에서는? ['"]?((?=[a-z]|\S*[\d_])${HANDLE})['"]?(?:[을를]|으?로) (?:검색|찾|활동)`,
      raw`(?:(?:제|내|저의) (?:[가-힣A-Za-z]{2,10} )?(?:계정|아이디|채널|ID)|닉네임)[은는] ['"]?(${HANDLE})`,
      raw`(?:\b[Oo]n ${SERVICE},? (?:I am|I'm|I go by|I (?:\w+ )?(?:as|under))|\b(?:[Ff]ind|[Ff]ollow|[Aa]dd) me on ${SERVICE} (?:as|at|under)|\bon ${SERVICE} (?:as|under)) ['"]?((?=[a-z]|\S*[\d_])${HANDLE})`,
      raw`(?:\bas|known as|I am|I'm) ['"]?([a-z][\w.-]{2,38})['"]? on ${SERVICE}`,
    ),
    except: /^(?:https?|www|well|active|also|the|one|part|known)$/,
  },
];

/** Links to the applicant's own pages, and user names. `nameSpans` are where their name occurs. In a CV every link is theirs. */
export function findLinks(text: string, nameSpans: Span[], isCv: boolean): Span[] {
  const nameStarts = new Set(nameSpans.map(([start]) => start));
  const links = /\.[a-z]{2}/i.test(text) ? findSpans(text, LINK) : [];
  const ownLinks = links.filter((span) => {
    const link = text.slice(...span);
    if (
      (/\.[a-z]+\/./i.test(link) && !/^[A-Z]\w+\.(?:io|NET|ai)\//.test(link) && !REFERENCE_LINK.test(link)) ||
      PROFILE_SUBDOMAIN.test(link)
    )
      return true;
    if (Array.from(link, (_, index) => span[0] + index).some((offset) => nameStarts.has(offset))) return true;
    // "Booking.com" and "ASP.NET" are proper nouns.
    if (/^[A-Z][^/]*$/.test(link)) return false;
    return (
      OWN_SITE.test(getContext(text, span).before) || (isCv && /^(?:https?:|www\.)|\.(?:me|dev|name)\b/.test(link))
    );
  });
  return [...ownLinks, ...findByRules(text, HANDLE_RULES)];
}
