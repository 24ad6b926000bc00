import type { Span } from "../../essay/span.ts";
import { buildAlternation, compilePatterns, findByRules, PROPER_NOUN, type Rule } from "../pattern.ts";

const { raw } = String;
const RELATIVE = raw`(?:(?:grand|step-?)?(?:father|mother|parents?)|dad|mom|mum|grand[mp]a|uncle|aunt|brother|sister|cousin|wife|husband|spouse)(?:-in-law)?`;
/** Third-person forms are for what a colleague types about the applicant. */
const POSSESSIVE = "(?:[Mm]y|[Hh]is|[Hh]er|(?:applicant|candidate)'s)";
const OWN_RELATIVE = raw`(?:\b${POSSESSIVE} (?:(?:late|older|elder|younger|twin|own|maternal|paternal) )?${RELATIVE}|\b(?:[Aa]n?|[Oo]ne) ${RELATIVE} of mine|(?<=\b(?:[Rr]aised by|(?:son|daughter|child) of) )an? (?:single |working )?${RELATIVE}|(?<![^\n.] ?)(?:Father|Mother|Dad|Mom|Mum|Parents))(?: and ${RELATIVE})?`;
const JOB = raw`${buildAlternation(`teacher professor principal lecturer doctor physician surgeon dentist nurse pharmacist lawyer attorney judge
  prosecutor accountant banker engineer architect scientist researcher developer programmer officer soldier pilot firefighter
  policeman diplomat senator politician mayor civil_servant official executive director manager president CEO CFO CTO VP owner
  entrepreneur businessman businesswoman farmer fisherman miner mechanic electrician plumber carpenter welder driver chef cook
  pastor librarian journalist worker cleaner salesman shopkeeper homemaker partner founder colonel general academic educator immigrant`)}s?`;
const STOP_WORD =
  "(?:shaped|gave|made|showed|[a-z]{3,}(?<!retir|licens|certifi|register|charter|skill|decorat)ed|an?|the|my|our|with|by|to|and|or|but|who|whom|that|which|when|where|at|in|for|of|on|from|so|until|before|after|while|since|as|taught|I)";
const NOUN_PHRASE = raw`(?:(?!${STOP_WORD}\b)[\w-]{2,18} ){0,3}(?!${STOP_WORD}\b)[A-Za-z-]{2,18}`;
const JOB_PHRASE = raw`(?:(?!${STOP_WORD}\b)[A-Za-z-]{2,14} ){0,2}?${JOB}\b(?!')`;
const EMPLOYER = `(?:the )?(${PROPER_NOUN}(?: (?:of|&) ${PROPER_NOUN})?)`;
const AT_EMPLOYER = `(?: (?:at|for|with|of|in|on) ${EMPLOYER})?`;
const SUBJECT = raw`${OWN_RELATIVE}(?:,? ${PROPER_NOUN},?)?(?:,? who)?(?: (?:both|also|still|once|now|has|had|have|used to))*`;
const DURATION = raw`(?: (?:for )?(?:[\w-]{1,12} ){1,2}(?:years|decades?|career|life))?`;
const BUSINESS =
  buildAlternation(`shop store business company firm farm ranch restaurant bakery factory clinic pharmacy practice garage cafe diner
  dealership agency workshop salon motel hotel vineyard orchard`);

const RULES: Rule[] = [
  {
    cue: new RegExp(raw`\b${RELATIVE}\b|family|generations|line of|(?:son|daughter|child) of|[Rr]aised by`, "gi"),
    patterns: compilePatterns(
      raw`${SUBJECT}(?:,| is| was| are| were| been| be| became| become)?(?: both)?(?: (?:an?|the) (${NOUN_PHRASE})|(?: the)? (${JOB_PHRASE}))${AT_EMPLOYER}`,
      raw`${SUBJECT} (?:work(?:s|ed)?|serv(?:es?|ed)|retired|spent|practi[cs]e[sd]?)${DURATION} (?:as (?:an? |the )?(${NOUN_PHRASE})${AT_EMPLOYER}|(?:at|for|from|with|in|on) (?:${EMPLOYER}|(?:an?|the) (${NOUN_PHRASE}))(?: as an? (${NOUN_PHRASE}))?)`,
      raw`${SUBJECT} (?:runs?|ran|running|build|built|owns?|owned|founded|manage[sd]?|operate[sd]?|opened|started|joined|chairs?|chaired|heads?|headed|leads|drives|drove|teaches) (?:${EMPLOYER}|(?:an?|the|(?:his|her|their)(?: own)?) (${NOUN_PHRASE})${AT_EMPLOYER})`,
      raw`(?:${OWN_RELATIVE}|\b(?:${POSSESSIVE}|[Oo]ur) family)(?:'s?| (?:runs|ran|owns|owned) an?)? ((?:(?!${STOP_WORD}\b)[A-Za-z-]{2,14} ){0,2}?${BUSINESS})\b(?:, ${EMPLOYER})?`,
      raw`\b(?:${POSSESSIVE}|[Oo]ur) family (?:has )?(?:runs?|ran|owns|owned|founded|operate[sd]|started) (?:${EMPLOYER}|an? (${NOUN_PHRASE}))`,
      raw`${OWN_RELATIVE}(?:'s?) (?:job|work|career|role|posting|position|years) (?:as an? (${NOUN_PHRASE})|at ${EMPLOYER})`,
      raw`${OWN_RELATIVE}(?:'s)?(?: (?!I\b|me\b)[\w'-]{1,14},?){0,3} (?:work\w*|serv\w+|shifts?|jobs?|years|career|living)(?: (?!I\b|me\b)[\w-]{1,14}){0,3}? (?:as an? (${NOUN_PHRASE})${AT_EMPLOYER}|(?:at|for|with) ${EMPLOYER})`,
      raw`${SUBJECT} (?!took|sent|brought|drove me|waited|was treated)(?:(?:work|serv|spen|was|is|has)[a-z]*(?: [a-z]{3,14}){0,2}|([a-z]{3,14}(?: [a-z]{3,14}){0,2}))(?<!\b(?:stay\w{0,3}|shop\w{0,4}|treated|died|left|voted?|me|us|ate|arrived)) (?:for|at) ${EMPLOYER}`,
      raw`${OWN_RELATIVE},? (${PROPER_NOUN})`,
      raw`\b(?:(?:son|daughter|child) of|(?:family|generations|line) of|[Rr]aised by) (?:(?:an?|two) (${NOUN_PHRASE})|(${JOB_PHRASE}))(?: and an? (${NOUN_PHRASE}))?`,
      raw`(?:\b${POSSESSIVE}|(?<=\b(?:[Rr]aised by|of)\b[^.]{0,40})\ban?) (${JOB_PHRASE}) ${RELATIVE}\b`,
    ),
    except:
      /\b(?:man|woman|person|people|inspiration|model|hero|fan|believer|influence|reason|one|example|mentor|friend|supporter|critic|lot|bit|child|kid|source|kind|type|first|best|hard worker|lesson|story|book|question|gift|chance|family|day|night|weekends?|marathon|hospital bed|immigrant|habit|patient|customer|user|survivor|mother|mom|dad|father|parents?|single|divorce|life|house|home|errands|car|time|schedule)$|^(?:business|company|I)$/,
  },
];

/** The jobs, employers, businesses and names of the writer's relatives. */
export const findEnglishRelatives = (text: string): Span[] => findByRules(text, RULES);
