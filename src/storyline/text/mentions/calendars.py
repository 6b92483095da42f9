"""The words with which each language names a day.

They are written out because cue words are wanted in every language at once, and loading that many
locales from Babel takes longer than analysing a story.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Calendar:
    """Commas part the items of a list, and bars part the spellings of one item."""

    months: str
    """In the form that they take beside the number of a day."""
    weekdays: str
    """From Monday."""
    relative: str
    """From the day before yesterday to the day after tomorrow."""
    future: str = ""
    """A pattern for the words that put their clause in the future."""
    not_after: str = ""
    """A pattern for the words after which a weekday or relative word names no single day."""
    lookalikes: str = ""
    """Phrases that hold the name of a day and mean something else."""
    spaced: bool = True
    """Whether a day's name stands between spaces. If not, months are numbered."""


def spellings(items: str, first: int = 0) -> dict[str, int]:
    """Number the items of a list.

    >>> spellings("jan|january,,mar", 1)
    {'jan': 1, 'january': 1, 'mar': 3}
    """
    numbered = enumerate(items.split(","), first)
    return {word: number for number, item in numbered for word in item.split("|") if word}


_GERMAN_WEEKDAYS = ("montag", "dienstag", "mittwoch", "donnerstag", "freitag", "samstag", "sonntag")
_NORDIC_MONTHS = (
    "januar|januari,februar|februari,mars|marts,april,mai|maj,juni,juli,august|augusti,september,"
    "oktober,november,december|desember"
)
_NORWEGIAN = Calendar(
    _NORDIC_MONTHS,
    "mandag,tirsdag,onsdag,torsdag,fredag,lørdag,søndag",
    "i forgårs,i går,i dag,i morgen,i overmorgen",
    "skal|vil|neste|næste|kommende|ventes",
    "hver",
)

CALENDARS = {
    "en": Calendar(
        "january|jan,february|feb,march|mar,april|apr,may,june|jun,july|jul,august|aug,"
        "september|sept|sep,october|oct,november|nov,december|dec",
        "monday,tuesday,wednesday,thursday,friday,saturday,sunday",
        "day before yesterday,yesterday|last night,"
        "today|tonight|this morning|this afternoon|this evening,tomorrow,day after tomorrow",
    ),
    "de": Calendar(
        "januar|jänner,februar,märz,april,mai,juni,juli,august,september,oktober,november,dezember",
        ",".join(
            "|".join(day + part for part in ("", "morgen", "mittag", "nachmittag", "abend"))
            for day in _GERMAN_WEEKDAYS
        ),
        "vorgestern,gestern|gestrigen,heute|heutigen|heute morgen,morgen|morgigen,übermorgen",
        "wird|werden|werde|soll|sollen|will|wollen|kommenden|nächsten|geplant|voraussichtlich",
        "jeden|bild am|welt am",
        "am morgen|guten morgen|frühen morgen|nächsten morgen|den morgen|bis heute|noch heute",
    ),
    "fr": Calendar(
        "janvier,février,mars,avril,mai,juin,juillet,août,septembre,octobre,novembre,décembre",
        "lundi,mardi,mercredi,jeudi,vendredi,samedi,dimanche",
        "avant-hier,hier,aujourd'hui|ce matin|ce soir,demain,après-demain",
        r"\S+(?:era|ira|dra|ura|rra|ront)|va|vont|doit|doivent|devrait|prochain|prévue?",
        "chaque|le|du",
    ),
    "es": Calendar(
        "enero,febrero,marzo,abril,mayo,junio,julio,agosto,septiembre|setiembre,octubre,"
        "noviembre,diciembre",
        "lunes,martes,miércoles,jueves,viernes,sábado,domingo",
        "anteayer,ayer|anoche,hoy|esta mañana|esta noche,mañana,pasado mañana",
        r"\S+rán?|van? a|próximo|previst[oa]",
        "cada|los|santo",
        "la mañana|una mañana|hoy en día",
    ),
    "pt": Calendar(
        "janeiro,fevereiro,março,abril,maio,junho,julho,agosto,setembro,outubro,novembro,dezembro",
        "segunda-feira,terça-feira,quarta-feira,quinta-feira,sexta-feira,sábado,domingo",
        "anteontem,ontem,hoje,amanhã,depois de amanhã",
        r"\S+(?:rá|rão)|vai|vão|deve|próxim[oa]|previst[oa]",
        "cada|tod[oa]",
    ),
    "it": Calendar(
        "gennaio,febbraio,marzo,aprile,maggio,giugno,luglio,agosto,settembre,ottobre,novembre,"
        "dicembre",
        "lunedì,martedì,mercoledì,giovedì,venerdì,sabato,domenica",
        "altro ieri,ieri,oggi|stamattina|stasera,domani,dopodomani",
        r"\S+(?:rà|ranno)|prossim[oa]|previst[oa]",
        "ogni",
    ),
    "nl": Calendar(
        "januari,februari,maart,april,mei,juni,juli,augustus,september,oktober,november,december",
        "maandag,dinsdag,woensdag,donderdag,vrijdag,zaterdag,zondag",
        "eergisteren,gisteren|gisteravond,vandaag|vanochtend|vanavond,morgen,overmorgen",
        "zal|zullen|gaat|gaan|komende|aanstaande|volgende",
        "elke|iedere",
        "de morgen",
    ),
    "sv": Calendar(
        _NORDIC_MONTHS,
        "måndag|måndags,tisdag|tisdags,onsdag|onsdags,torsdag|torsdags,fredag|fredags,"
        "lördag|lördags,söndag|söndags",
        "i förrgår,igår|i går,idag|i dag,imorgon|i morgon,i övermorgon",
        "ska|kommer|nästa|väntas",
        "varje",
    ),
    "da": _NORWEGIAN,
    "no": _NORWEGIAN,
    "nb": _NORWEGIAN,
    "pl": Calendar(
        "stycznia,lutego,marca,kwietnia,maja,czerwca,lipca,sierpnia,września,października,"
        "listopada,grudnia",
        "poniedziałek,wtorek,środę,czwartek,piątek,sobotę,niedzielę",
        "przedwczoraj,wczoraj,dziś|dzisiaj,jutro,pojutrze",
        r"będzie|będą|odbędzie|zostanie|przyszł\S+|najbliższ\S+",
        "każd[yą]",
    ),
    "ru": Calendar(
        "января,февраля,марта,апреля,мая,июня,июля,августа,сентября,октября,ноября,декабря",
        "понедельник,вторник,в среду,четверг,пятницу,субботу,воскресенье",
        "позавчера,вчера|накануне вечером,сегодня,завтра,послезавтра",
        r"буд[еу]т|состоится|пройд[её]т|начн[её]тся|планиру\S+|следующ\S+|ближайш\S+",
        "кажд(?:ый|ую|ое)|россия",
    ),
    "uk": Calendar(
        "січня,лютого,березня,квітня,травня,червня,липня,серпня,вересня,жовтня,листопада,грудня",
        "понеділок,вівторок,середу,четвер,п'ятницю,суботу,неділю",
        "позавчора,вчора|учора,сьогодні,завтра,післязавтра",
        r"буде|будуть|відбудеться|плану\S+|наступн\S+",
        r"кожн\S+",
    ),
    "tr": Calendar(
        "ocak,şubat,mart,nisan,mayıs,haziran,temmuz,ağustos,eylül,ekim,kasım,aralık",
        "pazartesi,salı,çarşamba,perşembe,cuma,cumartesi,pazar günü",
        "önceki gün,dün,bugün,yarın,öbür gün",
        r"\S+(?:acak|ecek)\S*|önümüzdeki",
        "her",
    ),
    "id": Calendar(
        "januari,februari,maret,april,mei,juni,juli,agustus,september,oktober,november,desember",
        "senin,selasa,rabu,kamis,jumat,sabtu,hari minggu",
        ",kemarin,hari ini,besok,lusa",
        "akan|depan|mendatang|dijadwalkan",
        "setiap",
    ),
    "hi": Calendar(
        "जनवरी,फ़रवरी|फरवरी,मार्च,अप्रैल,मई,जून,जुलाई,अगस्त,सितंबर|सितम्बर,अक्टूबर|अक्तूबर,"
        "नवंबर|नवम्बर,दिसंबर|दिसम्बर",
        "सोमवार,मंगलवार,बुधवार,गुरुवार,शुक्रवार,शनिवार,रविवार",
        ",,आज",
        r"\S+(?:ेगा|ेगी|ेंगे|एगा|एगी|एंगे)|होगा|होगी|होंगे|अगले",
        "हर",
    ),
    "ar": Calendar(
        "يناير|كانون الثاني,فبراير|شباط,مارس|آذار,أبريل|إبريل|ابريل|نيسان,مايو|أيار,"
        "يونيو|حزيران,يوليو|تموز,أغسطس|اغسطس|آب,سبتمبر|أيلول,أكتوبر|اكتوبر|تشرين الأول,"
        "نوفمبر|تشرين الثاني,ديسمبر|كانون الأول",
        "الاثنين|الإثنين,الثلاثاء,الأربعاء|الاربعاء,الخميس,الجمعة,السبت,الأحد|الاحد",
        "أول أمس|أول من أمس|أمس الأول,أمس|امس|بالأمس|البارحة,اليوم,غدا|غداً|غدًا|يوم غد,بعد غد",
        r"و?س[يت]\S{3,}|سوف|المقبل|القادم|المقرر",
        "كل",
        "اليوم الأول|اليوم الثاني|اليوم التالي|اليوم الوطني|اليوم العالمي|في اليوم",
    ),
    "he": Calendar(
        "בינואר,בפברואר,במרץ|במרס,באפריל,במאי,ביוני,ביולי,באוגוסט,בספטמבר,באוקטובר,בנובמבר,בדצמבר",
        "ביום שני,ביום שלישי,ביום רביעי,ביום חמישי,ביום שישי,בשבת|ביום שבת,ביום ראשון",
        "שלשום,אתמול|אמש,היום|הבוקר|הערב,מחר,מחרתיים",
        r"הבא|הקרוב|צפוי\S*|יתקיים|תתקיים",
        "ישראל|כל|סדר",
    ),
    "zh": Calendar(
        "",
        ",".join(f"星期{day}|周{day}|週{day}" for day in "一二三四五六日"),
        "前天,昨天|昨日|昨晚|昨夜,今天|今日|今晚|今晨|今早,明天|明日|明晚,后天|後天",
        "将于|將於|将在|將在|将会|将举行|预计|預計|计划|定于|拟于",
        "每",
        "今日头条|今日俄罗斯|目前天|日前天|此前天",
        spaced=False,
    ),
    "ja": Calendar(
        "",
        ",".join(f"{day}曜日|{day}曜" for day in "月火水木金土日"),
        "一昨日|おととい,昨日|昨夜|きのう,今日|本日|今朝|今夜|きょう,明日,明後日|あさって",
        "予定|見通し|見込み|来週",
        "毎週",
        spaced=False,
    ),
    "ko": Calendar(
        "",
        ",".join(f"{day}요일" for day in "월화수목금토일"),
        "그저께,어제,오늘,내일,모레",
        "예정|계획|오는|다음 주",
        "매주",
        spaced=False,
    ),
}
