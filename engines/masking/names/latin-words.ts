import { splitWords } from "../pattern.ts";

/** Names that are also technologies. */
export const TECHNOLOGY_NAMES = new Set(
  splitWords(`ruby julia ada pascal crystal jenkins django cassandra swift dart claude alexa siri perl pearl hugo travis kafka
    jasmine sage maya sas watson hudson jade celery bert elmo ray lua mocha chef rust miranda haskell ember aurora athena`),
);

/** Names that are also well-known employers. Each is among `WORD_NAMES` too. */
export const COMPANY_NAMES = new Set(splitWords("ford dell chase kraft bose goldman bell"));

/** Names that are also places. */
export const PLACE_NAMES = new Set(
  splitWords(`jordan georgia austin paris sydney victoria virginia charlotte washington lincoln houston chad dallas florence
    madison phoenix india china kenya london milan sofia adelaide carolina dakota savannah orlando jackson hamilton cleveland
    denver boston york kent israel alexandria regina geneva asia brooklyn chelsea preston durham france holland santiago lima`),
);

/** Names that are also English words, or the first or last word of a well-known company. */
export const WORD_NAMES = new Set(
  splitWords(`will mark grant hope bill chase rose faith grace joy long young white green brown black gray grey price cook baker
    miller hunter mason carter page park hill wood woods stone field fields ford bell rich best love king prince bishop dean
    major summer autumn winter spring dawn sky river brook brooks lake reed read ward bond banks bank case cash day early
    west north south east small little short strong sharp bright wise swift power powers rice lane hall wells post cross
    marsh frost snow rain storm fox wolf bird lamb drew rob sue pat max art guy jack frank miles penny amber ivy iris lily
    daisy holly olive sandy chance earnest ernest harmony destiny trinity angel christian booker driver farmer fisher porter
    taylor turner walker parker manning church castle bridge bridges gates law lord mills moon sun song son so no oh do go an
    he ma man min can tan van ten new good free march june april august may morgan stanley johnson martin wells sachs
    goldman charles thomas kraft dell bose ben sally ken don nick gene`),
);

const NICKNAME_GROUPS = `robert:bob,bobby,rob,robbie william:will,bill,billy,liam,willy richard:rick,dick,rich,richie,ricky
  james:jim,jimmy,jamie john:johnny,jack jonathan:jon,jonny joseph:joe,joey michael:mike,mikey,mick thomas:tom,tommy
  charles:charlie,chuck christopher:chris christine:chris,tina christina:chris,tina daniel:dan,danny danielle:dani
  matthew:matt anthony:tony andrew:andy,drew steven:steve stephen:steve edward:ed,eddie,ted theodore:theo,ted,teddy
  david:dave benjamin:ben,benny samuel:sam,sammy samantha:sam alexander:alex,xander,sasha alexandra:alex,lexi,sasha
  nicholas:nick timothy:tim joshua:josh jacob:jake zachary:zach,zack gregory:greg jeffrey:jeff kenneth:ken,kenny
  ronald:ron donald:don douglas:doug patrick:pat,paddy peter:pete philip:phil phillip:phil raymond:ray lawrence:larry
  gerald:gerry,jerry henry:hank,harry frederick:fred,freddie nathaniel:nate,nat nathan:nate vincent:vince leonard:leo,lenny
  maximilian:max gabriel:gabe gabriella:gabby elizabeth:liz,lizzie,beth,betty,eliza,libby margaret:maggie,meg,peggy,marge
  katherine:kate,katie,kathy,kat catherine:cathy,kate,katie,cat kathryn:kate,katie,kathy jennifer:jen,jenny jessica:jess,jessie
  patricia:pat,patty,trish rebecca:becky,becca deborah:deb,debbie susan:sue,susie barbara:barb victoria:vicky,tori
  abigail:abby kimberly:kim stephanie:steph melissa:mel amanda:mandy cynthia:cindy pamela:pam jacqueline:jackie
  eleanor:ellie,nora isabella:bella,izzy isabel:izzy olivia:liv madeline:maddie madison:maddie natalie:nat dorothy:dot,dottie
  francisco:paco,pancho jose:pepe guillermo:memo ignacio:nacho mohammed:mo muhammad:mo dmitri:dima ekaterina:katya`;

/** The usual short forms of a given name, all in lower case. */
export const NICKNAMES = new Map(
  splitWords(NICKNAME_GROUPS).map((group): [string, string[]] => {
    const [name = "", ...nicknames] = group.split(/[:,]/);
    return [name, nicknames];
  }),
);
