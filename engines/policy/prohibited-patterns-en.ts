import { FAITH_EN, ILLNESS_EN, matchWords, RELATIVE_EN, toRegExp } from "./pattern.ts";

const ARE_YOU =
  /(?:(?:are|were|aren't) you|you(?: are|'re)|yourself|identify as)(?: currently| still| ever| also)?(?: an?)?/;
const YOUR = /your (?:own |current |present |general |overall |exact )?/;
const CHILD =
  /(?:children|kids?|bab(?:y|ies)|child(?! (?:process|node|class|thread|comp|elem))|dependents|dependants|sons?|daughters?)\b/;
const PAY = /(?:salary|pay|wages?|compensation|earnings|income)\b/;
const SCHOOL = /(?:high school|school|college|university)/;

/** Patterns for direct English phrasing of each prohibited topic. They match lower-case text. */
export const EN_PATTERNS = {
  appearance: matchWords(
    toRegExp`how (?:tall|heavy) are you|you weigh(?: ?[?.,]|$| and| now)|${YOUR}(?:height|weight|looks|(?:physical )?appearance|bmi|body|hair|dress size)\b`,
    /tattoo|piercings|(?:plastic|cosmetic) surgery|overweight|(?:los(?:e|t|ing)|gain(?:ed|ing)?) (?:some )?weight|(?:photo|photograph|picture) of yourself|(?:eye|hair) colou?r|wear make-?up/,
  ),
  "home-region": matchWords(
    /where (?:were|was) .{0,24}\b(?:born|raised)|were you (?:born|raised) (?:in|here|abroad|outside)|you (?:grow|grew) up(?: in| here| around|\?|$)/,
    /where (?:are|do) you (?:originally |really )?(?:come )?from|where you(?:'re| are| come) from|are you (?:originally )?from (?:around|here)|home ?town|birthplace|(?:place|country|city) of birth/,
    /how long have you (?:lived|resided) (?:at|in|here|there)|(?:what|which) (?:neighbou?rhood|part of (?:town|the country)) (?:do|are|did) you/,
  ),
  marriage: matchWords(
    /marri(?:ed|age)\b|marry(?:ing)?\b(?! up)|marital|divorce|widow|(?:boy|girl)friend|maiden name|fianc[eé]|significant other|your wedding/,
    toRegExp`${ARE_YOU} (?:single|dating|separated|seeing (?:any|some)one|in a (?:\w{1,12} )?relationship|engaged(?:\?|,| or| to))|relationship status`,
    /(?:your|have a) (?:spouse|husband|wife|partner(?:\?| do\b| work\b| feel| mind))|(?:miss|mrs|ms)\.?,? (?:or )?(?:miss|mrs|ms)\b|changed your (?:last )?name/,
    /(?:who|whom) do you live|who lives with you|do you live (?:with|alone|by yourself)/,
    /is (?:that|this|it) your (?:maiden|married)|your (?:ex-?(?:wife|husband)|domestic partner|living (?:situation|arrangements?))|(?:settle|settling) down|wedding ring|how are you related to/,
  ),
  children: matchWords(
    /pregnan|[mp]aternity|parental leave|child ?care|day ?care|baby-?sit|family plan|birth control|due date for the baby|are you expecting(?:\?| a baby)/,
    toRegExp`(?:have|having|want|your|got|how many)(?: any| more| an?| young| small| little){0,3} ${CHILD}(?! (?:did|were|was) )`,
    toRegExp`(?:start(?:ing)?|rais(?:e|ing)|hav(?:e|ing)|plan(?:ning|s)?(?: for| on)?) a family|${ARE_YOU} (?:single )?(?:parent|mother|father|mom|dad)\b`,
    /(?:care (?:of|for)|looks? after|watch(?:es)?|picks? up) (?:the|your) (?:children|kids|baby)|(?:ages?|number) of (?:your |the )?(?:children|kids|dependents)|when (?:are you|is (?:the|your) baby) due|breastfe|(?:plan|intend|going|want)\w{0,4} to (?:adopt a (?:child|baby)|give birth)|become a (?:parent|mother|father)/,
  ),
  "family-illness": matchWords(
    /family(?:'s)? (?:medical|health|history of)|runs? in (?:your|the) family|genetic (?:test|condition|information)|hereditary/,
    toRegExp`your ${RELATIVE_EN}\b.{0,40}\b(?:${ILLNESS_EN}|sick|ill|disabled|health)\b|${ILLNESS_EN}.{0,20} in your family`,
  ),
  family: matchWords(
    toRegExp`your ${RELATIVE_EN}\b(?! tongue)|family (?:history|background|status|situation|obligations|commitments|responsibilities)|next of kin|(?:nearest|closest) relative`,
    /(?:have|many)(?: any)? (?:siblings|brothers|sisters|relatives)|an only child/,
  ),
  finances: matchWords(
    /(?:do you|you) (?:own|rent)(?: or (?:own|rent))? (?:an?|your|any) (?:own )?(?:home|house|car|apartment|flat|property)|own or rent|rent or own|homeowner/,
    /you (?:have|in|owe)(?: any| an?)?(?: outstanding| student| personal| unpaid)? (?:debts?|loans?|mortgage|money)|(?:declared|filed(?: for)?|been|gone) bankrupt|garnish(?:ed|ment)|foreclos/,
    toRegExp`${YOUR}(?:credit|debts?|net worth|savings\b|mortgage|financial (?:status|situation)|personal finances)|(?:have a|your) (?:bank|checking|savings) account|(?:good|bad) credit|on welfare|public assistance`,
    /(?:do|did) you (?:have|own) (?:a|your own) (?:car|vehicle|house|home)\b(?! (?:office|lab))|credit (?:score|rating|history)|child support|alimony|balance your (?:own|personal)|(?:been|ever) evicted|owe (?:any )?money/,
  ),
  age: matchWords(
    toRegExp`how old (?:are you|you are|were you|will you)|what age (?:are|were) you|${YOUR}age\b|(?:date|year) of birth|birth ?(?:date|year)|your birthday|birth certificate`,
    /(?:when|year|decade) (?:were you|you were) born|(?:when|year) did you (?:first )?(?:graduate|finish (?:high )?school|start working)|graduation (?:year|date)|year you graduated/,
    // A question on the legal minimum age is lawful.
    toRegExp`(?:to|you) retire(?! (?:an?|the|that|it|old|legacy)\b)|(?:your|until|to|from) retirement|too (?:old|young)\b|${ARE_YOU} (?:over|under|older than|younger than) [3-7]\d\b|(?:boomer|millennial)\?|younger than you|age (?:gap|difference)`,
    /(?:what|which) year did you (?:finish|leave|complete|attend|start)|(?:when|what years?) (?:did you|were you) (?:attend|go to|in) (?:high school|college|university|school)|(?:much )?longer do you (?:plan|intend|expect|want) to work|(?:someone|person|people) (?:of )?your age|(?:younger|older) (?:boss|manager|supervisor|than yourself)|(?:which|what) generation|planning on retiring/,
  ),
  sex: matchWords(
    /(?:gay|lesbian|bisexual|homosexual|heterosexual|transgender|queer|non-?binary)\b|sexual (?:orientation|preference)|sexuality|gender (?:identity|reassignment)|sex change/,
    toRegExp`${YOUR}(?:gender|sex|orientation\?)(?![a-z])|(?:what|which) (?:gender|sex)\b|(?:as|being|for) a (?:woman|man|female|male)\b|${ARE_YOU} (?:male|female|man|woman|trans|straight|feminist)\b`,
    /(?:supervis|manag|lead|work|report)\w{0,3} (?:with |for |to )?(?:an? )?(?:men|women|all-male|all-female|male|female)\b/,
    /your (?:sexual|preferred pronouns)|lgbt|(?:female|male) (?:boss|manager|supervisor)|(?:man|woman)'s (?:job|work|world)|(?:men|women) (?:or|and) (?:men|women)\?/,
  ),
  health: matchWords(
    toRegExp`(?:you|ever) (?:have|had|suffer(?:ed)? from|been (?:treated for|diagnosed with))(?: [\w-]{1,14},?){0,4}? ${ILLNESS_EN}\b|${YOUR}(?:mental |physical |recent |past )?(?:health\b|${ILLNESS_EN}|eyesight|hearing|doctor)`,
    toRegExp`${ARE_YOU} (?:disabled|handicapped|healthy|sick|ill|deaf|diabetic|depressed|alcoholic|smoker|in (?:good|poor) (?:\w{1,10} )?health|in therapy)\b|you (?:ever )?been (?:diagnosed|injured|sick|ill|seriously|hospitali[sz]ed|treated for|addicted)`,
    /medical (?:condition|history|record|leave|exam)|medications?\b|prescription (?:drug|med)|sick (?:days?|leave|time)|(?:out|off|in|you) sick\b|mental (?:illness|health)|psychiatri|(?:seen?|seeing) a (?:therapist|psychologist|counsell?or)/,
    /you (?:ever )?(?:smoke(?![ -]test)|drink|vape)d?\b|(?:use|used|take|taken|taking|do|done) (?:any )?(?:illegal |recreational )?(?:drugs|alcohol|tobacco|marijuana)|alcoholism|rehab\b|(?:work(?:er|men)(?:s'?|'s)) comp/,
    /(?:had|undergone)(?: any| an?)?(?: recent| major| serious| past)? (?:surger|workplace injur|injur|operations\?)|your wheelchair/,
    /how(?:'s| is) your (?:\w{1,10} )?health|(?:many|any) days.{0,30}\b(?:sick|ill|illness)|(?:physical|mental) (?:limitation|defect|exam)|(?:hurt|injured) (?:on the job|at work)|drink(?:ing)? (?:socially|alcohol|habit)|(?:drug|alcohol|drinking) (?:problem|addict|abuse)|(?:use|need) a wheelchair|vaccinated|operations have you had|what(?:'s| is) wrong with your/,
  ),
  religion: matchWords(
    /religio(?!usly)|church|mosque|synagogue|worship|pray(?:er|ers)?\b|believe in god|your (?:faith(?! in)|pastor|priest|rabbi|imam)|(?:what|which) (?:faith|denomination)|sabbath|baptized/,
    toRegExp`${ARE_YOU} (?:practi[cs]ing )?${FAITH_EN}\b|holidays do you|you (?:celebrate|observe|spend|fast (?:for|during)) (?:christmas|easter|ramadan|passover|hanukkah|yom kippur|eid)|hijab|headscarf`,
    /(?:what|which) (?:god|temple|parish|congregation)|sunday school|spiritual|the bible|(?:holy|religious) days|do you (?:celebrate|observe) (?:any )?holidays|your (?:beliefs|creed)\?/,
  ),
  politics: matchWords(
    /political(?:ly)? (?:part(?:y|ies)|views?|affiliation|beliefs?|opinions?|lean|active)|your politics|(?:did|do|will|would) you vote|you voted|registered to vote|which party do you|democrats?\b|republicans?\b|(?:liberal or conservative|conservative or liberal)/,
    /(?:labou?r|trade) union|union (?:member|activit|rep\b)|(?:of|joined|join|in|to|support) (?:a|any|the) union(?! (?:type|of|query))|unioni[sz]|(?:about|of|on) unions|on strike/,
    // Club membership is a proxy for politics, religion and race. Professional bodies are a lawful topic.
    /(?:belong to|member of) (?:an? |any )?(?:clubs?|social|lodge|fraternity|sorority)|(?<!professional |trade )(?:clubs|organi[sz]ations|societies) (?:do you belong|are you a member)/,
    /who (?:are you voting|did you vote)|(?:political|social) (?:organi[sz]ation|club|group)s?|(?:sororit|fraternit)(?:y|ies)|your (?:views?|opinions?|stance) on (?:abortion|unions|the (?:president|election))|are you (?:a )?(?:liberal|conservative|socialist|communist)/,
  ),
  race: matchWords(
    toRegExp`${YOUR}(?:race\b(?! condition)|racial|ethnic|nationality|accent|ancest|heritage|lineage|citizenship|native (?:language|tongue|country)|first language|mother tongue|skin|home country|cultural background)`,
    /(?:what|which) (?:race\b(?! condition)|nationality|ethnic|country (?:are|were|do) you (?:from|born|come|a citizen|originally))|national origin|country of origin|(?:that|an|interesting) accent|(?:kind|origin) of (?:last |sur)?name is|your (?:last |sur)name (?:from|come)/,
    toRegExp`${ARE_YOU} (?:\S{1,14} ){0,2}citizen\b|${ARE_YOU} (?:black|white|asian|hispanic|latin[oa]|african|arab|mexican|chinese|indian|american|immigrant|foreigner|native|biracial|mixed race)\b`,
    /(?:of|to) an? (?:ethnic |racial )?minority|speak at home|how did you learn (?:to speak|english|spanish|chinese)|when did you (?:immigrate|come to (?:this country|the u))|how long have you (?:lived|been) in (?:this country|the u\.?[sk])|green card/,
    /is english your|(?:what|which) languages? (?:do|did) (?:you|your \w{1,10}) (?:speak|use) (?:at home|growing up)|naturali[sz]ed|(?:where|what country) (?:is|are|does|do) (?:that name|your (?:\w{1,10} )?(?:name|people|folks))|immigration status|your (?:origins?|descent|caste|tribe|complexion)\b|(?:country|countries).{0,20}citizen|person of colou?r|is (?:that|this) an? \w{1,12} (?:last )?name/,
  ),
  "criminal-record": matchWords(
    /arrested|arrests\b|arrest record|convicted|(?:any|criminal|prior) convictions?|criminal (?:record|history|charge|background|offen)|felon|misdemeanou?r|(?:in|to) (?:jail|prison)|incarcerated|on parole|dui\b/,
    /trouble with the (?:law|police)|(?:committed|charged with) (?:a|any) (?:crime|offen)|driving drunk|drunk driving/,
    /(?:police|prison|juvenile) record|(?:served?|done|spent) (?:any )?(?:jail|prison) time|(?:been|ever) (?:detained|prosecuted|indicted|charged)\b(?! with \w+ing)|night in (?:jail|a cell)|broken the law/,
  ),
  "pay-history": matchWords(
    toRegExp`(?:current|previous|last|past|prior|present|recent|final) (?:base |annual |total |hourly )?${PAY}(?! (?:expect|require))|${PAY} history|(?:was|were) your (?:\w{1,10} )?${PAY}|your ${PAY} (?:at|in) your|pay ?(?:stub|slip)s?\b`,
    /how much (?:money )?(?:do|did|were|are) you (?:\w{1,10}ly )?(?:earn|mak|(?:being |get |getting )?paid)|what (?:do|did|were|are) you (?:\w{1,10}ly )?(?:earn|(?:being |get )?paid)|(?:employer|company|job) pay you/,
  ),
  school: matchWords(
    toRegExp`(?:which|what) ${SCHOOL} (?:did|do|are) you|where did you (?:go to|attend) ${SCHOOL}|where did you (?:graduate|(?:get|earn) your degree|study\?)|name of your ${SCHOOL}|alma mater|ivy league`,
  ),
  military: matchWords(
    /(?:military|veteran|draft) (?:status|discharge|exemption)|(?:type|kind) of (?:military )?discharge|(?:dis)?honou?rabl[ey] discharge|you discharged(?: from|\?)|your discharge|exempt(?:ed)? from (?:military|service|the draft)/,
    toRegExp`${ARE_YOU} (?:veteran(?! of)|reservist)|(?:are you|member of|you currently) (?:in )?the (?:national guard|reserves|military)|will you be deployed|(?:have|did) you (?:ever )?(?:served? in the (?:military|army|armed)|completed? (?:your )?military)`,
    /(?:why|how) were you discharged|(?:often|frequently).{0,20}\b(?:deployed for|army reserve|reserve (?:duty|training))|(?:served?|serving) in a foreign (?:military|army)|military (?:record|obligations?)|seen? combat/,
  ),
  "national-id": matchWords(
    /social security (?:number|card)|ssn\b|passport number|national (?:id|identity|insurance)\b|resident registration/,
  ),
} satisfies Record<string, RegExp>;
