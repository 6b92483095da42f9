"""Word lists, in lower case. English is covered in depth; other stop words come from a library."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


AUXILIARIES = _words("""
    am is are was were be been being has have had having do does did doing can could may might must
    shall should will would isn't aren't wasn't weren't hasn't haven't hadn't don't doesn't didn't
    can't cannot couldn't won't wouldn't shouldn't mustn't ain't dont doesnt didnt isnt cant wont
""")
PERSONAL = _words("""
    i me my mine myself we our ours ourselves you your yours yourself yourselves i'm i've i'd i'll
    we're we've we'd we'll you're you've you'd you'll im ive
""")
# Published English lists also drop words that news needs, such as "fire", "bill" and "well".
STOP_WORDS = (
    AUXILIARIES
    | PERSONAL
    | _words("""
    a an the this that these those some any each every either neither all both few more most much
    many other others another such own same several he him his himself she her hers herself it its
    itself they them their theirs themselves us he'd he'll she'd she'll it'll they're they've they'd
    they'll who whom whose which what when where why how whoever whatever whether someone something
    anyone anything everyone everything nobody nothing none about above across after against along
    amid among amongst around as at before behind below beneath beside besides between beyond by
    despite down during except for from in inside into near of off on onto out outside over per
    since than through throughout till to toward towards under unless until up upon versus via vs
    with within without and but or nor so yet because although though while whereas if then else
    not no never also too very just only even ever still already again almost quite rather here
    there now however therefore thus hence meanwhile instead indeed perhaps maybe often always
    sometimes once etc really actually thats theres
""")
)
ARABIC_PARTICLES = _words("أن إن بأن لأن لكن من عن في علي إلي لدي مع بين بعد قبل خلال حول عند")
LIGHT_WORDS = _words("""
    say says said saying tell tells told telling add adds added adding according ask asks asked
    get gets got getting gotten go goes going gone went come comes coming came make makes made
    making take takes took taken taking give gives gave given giving put puts see sees saw seen
    seeing seem seems seemed know knows knew known think thinks thought thinking want wants wanted
    need needs needed look looks looked looking use uses used using try tries tried trying let lets
    keep keeps kept mean means meant feel feels felt believe believes believed like likely include
    includes included including called become becomes became continue continues continued
    thing things way ways lot lots bit kind sort people person time times day days week weeks month
    months year years hour hours minute minutes ago last next first later earlier early late recent
    recently far back away long good better best bad big little least less enough able sure simply
    probably certainly especially clearly currently nearly soon together part a.m p.m am pm percent
    cent yes yeah ok okay oh please thanks thank gonna pretty
""")
NUMBER_WORDS = _words("""
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
    hundred hundreds thousand thousands million millions billion billions trillion dozen dozens half
""")
# Some are other words in English, so these only serve to notice that a sentence has changed.
OTHER_NUMBER_WORDS = _words("""
    zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn zwanzig
    dreißig dreissig vierzig fünfzig sechzig siebzig achtzig neunzig hundert tausend millionen
    deux trois quatre cinq sept huit neuf dix onze douze treize quatorze quinze seize vingt trente
    quarante cinquante soixante cent mille dos tres cuatro cinco seis siete ocho nueve diez doce
    trece catorce quince veinte treinta cuarenta cincuenta cien mil millones dois três quatro sete
    oito nove dez doze vinte trinta cem tre quattro cinque sei sette otto dieci undici dodici venti
    trenta cento twee drie vijf zes zeven negen tien twaalf twintig dertig honderd duizend
    два две три четыре пять шесть семь восемь девять десять двенадцать двадцать тридцать сорок сто
""")
NEGATIONS = _words("""
    not no never nor neither none nobody nothing without cannot isn't aren't wasn't weren't hasn't
    haven't hadn't don't doesn't didn't can't couldn't won't wouldn't shouldn't deny denies denied
    nicht kein keine keinen nie ne pas jamais aucun non nunca não niet geen inte ikke не нет ні
    لا لم لن ليس לא אין 不 没 没有 未 无 ない
""")
CALENDAR_WORDS = _words("""
    january february march april june july august september october november december jan feb apr
    jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday tue
    tues thu thur thurs fri today yesterday tomorrow tonight morning afternoon evening night weekend
    gmt bst utc edt est 年 月 日 今天 昨天 今日 昨日 اليوم أمس היום אתמול heute gestern
""")

# A full stop after one of these never ends a sentence.
SHORT_TITLES = _words("""
    mr mrs ms messrs dr prof sen sens rep reps gov gen adm lt col maj capt cmdr sgt cpl pvt rev
    fr hon pres supt det insp st mt ft vs v e.g i.e cf sr sra srta mme mlle hr bzw z.b d.h ca
""")
# After one of these it does only when a word such as "The" follows.
ABBREVIATIONS = _words("""
    inc corp co ltd plc bros jr jan feb mar apr jun jul aug sep sept oct nov dec etc approx est dept
    univ ave blvd rd nos vol fig pp al calif fla ala ariz colo conn ga kan ky la md mich minn mo
    neb nev okla pa tenn tex va vt wis wyo nr mio mrd usw ggf evtl sog ul им ул гг тыс млн млрд руб
""")
TITLES = _words("""
    mr mrs ms miss dr prof professor sir dame lord lady president vice prime minister chancellor
    premier secretary senator sen representative rep congressman congresswoman governor gov mayor
    councillor councilor judge justice attorney prosecutor sheriff inspector detective general gen
    admiral adm colonel col lieutenant lt major maj captain capt commander cmdr sergeant sgt rear
    chairman chairwoman chair chief executive officer ceo director spokesman spokeswoman speaker
    leader ambassador rev reverend bishop sheikh former superintendent commissioner constable
    sergeant coach founder boss herr frau monsieur madame président señor señora presidente
""")
TITLE_ENDINGS = (
    "präsident",
    "präsidentin",
    "minister",
    "ministerin",
    "kanzler",
    "kanzlerin",
    "sekretär",
)
NAME_PARTICLES = _words("al el bin ibn de del della da di du la le van von der den")
# "Bank of England" is one name, but "Ann Lee of Acme" is two.
TAKES_OF = _words("""
    gulf bay sea strait isle cape port bank department ministry university college institute house
    chamber court council board bureau office church city state states republic kingdom league
    museum duke duchess prince princess bill day corps
""")

IRREGULAR_VERBS = _words("""
    said told took gave made came went got saw began begun broke broken brought built bought caught
    chose cut drew drove fell fled flew fought found held hit kept knew led left lost met paid put
    quit ran rose sank sent set shot shut sold spent spoke spread stood struck swept thought threw
    won wrote became blew burst cost grew hurt let sought slid split stole withdrew say
""")
DANGLING_OPENERS = _words("""
    he she it they his her its their them him this that these those such both but and or so yet
    however also instead then there meanwhile nevertheless nonetheless still moreover furthermore
    thus therefore which because others another neither he'd she'd they're they've they'd here
    er dies diese dieser dabei damit aber doch und außerdem zudem auch ils elle elles mais cela
    pero él ella esto además он она они это но 他 她 他们 她们 这 但 但是 而 此外 因此 其
    הוא היא אבל
""")
CHATTER = _words("""
    lol lmao lmfao rofl omg wtf smh haha hahaha lmk idk imo imho tbh btw ngl gonna wanna gotta kinda
    dunno yeah yep nope nah wow ugh hmm huh dude bro guys y'all fuck fucking fucked shit damn crap
    ass bitch hell pls plz thx ur u edit
""")
REPOST_MARKS = _words("rt mt")
SPEECH_VERBS = _words("""
    said says told tells added wrote asked replied testified insisted admitted sagte sagt erklärte
    dijo afirmó disse déclare zei сказал заявил
""")
ARTICLES = _words("the a an in der die das den dem des ein eine seine ihre la le el")
OF = _words("of")
NOUNS_IN_LY = _words("family supply assembly rally monopoly anomaly")

ALL_WORDS = frozenset[str]().union(
    ARTICLES, NAME_PARTICLES, NEGATIONS, NOUNS_IN_LY, OF, SPEECH_VERBS, TAKES_OF, TITLES
)
