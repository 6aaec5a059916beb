"""English phrases that are no point in a review, or no answer in a rebuttal."""

import re

from .markers import DECORATION, ENUMERATOR

_LABEL = re.compile(
    r"(?:a|r|ans(?:wer)?|re(?:ply|sponse)?|(?:our|authors?'?) re\w+)\W{0,4}[:.]", re.I
)

GENERAL_RESPONSE = re.compile(
    r"\b(?:general|global|common|overall|shared|joint|top-level|meta)[ -](?:authors?'? )?"
    r"(?:response|reply|rebuttal|comment|answer)s?\b(?! (?:time|function|normali))"
    r"|\b(?:response|reply|comment|rebuttal|message)s? (?:addressed )?to all\b",
    re.IGNORECASE,
)
# The words of sentences that thank, greet, remind or announce. A sentence with hardly any other
# word says nothing, whichever way the authors put it.
_POLITE = frozenset(
    """a about above acknowledge adequately address addressed addresses addressing advice again all
    also an and answer answered answers any anything appreciate appreciated appreciation
    approaching are as ask asking assessment at attention author authors aware be been below best
    bringing by can careful carefully chance check clarification clarifications close closes comment
    comments concern concerns consider consideration considering constructive could day days
    deadline dear deeply detail detailed discuss discussion do don dedicated during each effort
    efforts else encouraging end ending ends engage evaluation excellent express extend fair
    feedback feel few find first follow following follows for forward free friendly from further
    gentle
    gently glad good grateful gratitude great greatly happy has have hear hearing hello helpful
    here hesitate hi highlighting hope hoping i if important in indeed input inquiry insight
    insightful insights interest interesting invaluable is issue issues it its just kind kindly know
    left let like look looking lot manuscript many may me more much my near nearing needed nice
    observation of on once one only other our out paper period phase please point pointing points
    positive provide provided providing queries query question questions raise raised raising rating
    re read reading really rebuttal reconsider regarding regards relevant remaining remark remarks
    remind reminder reply resolve resolved respond response responses review reviewer reviewers
    reviewing reviews s score see sharing sincere sincerely since so soon spent still submission
    such suggestion suggestions t take taken taking thank thankful thanks that the their them there
    these this thorough thoughtful time to truly up us useful valid valuable very wanted we weakness
    weaknesses welcome what whether which will wishes with wonder work would you your""".split()  # noqa: SIM905
)
_CUE = re.compile(
    r"thank|appreciat|grat(?:eful|itude)|\bdear\b|regards|sincerely|remind|let us know"
    r"|look\w* forward"
    r"|\bhope\b|\b(?:good|great|excellent|interesting|fair|valid|nice|important|insightful)\b"
    r"|(?:happy|glad|free|hesitate) to|\bbelow\b|discussion (?:period|phase)|\bscore\b|^authors$"
)
_THANKS = re.compile(r"(?:we |i )?(?:\w+ly |also |would like to |want to )?(?:thank|appreciate)")
_CLAUSE = re.compile(r"[,;:–—]| - |\b(?:and|but) (?:we|have|will|agree)\b|\bwe(?:'| have| will)")
_TODO = re.compile(
    r"(?:todo|to-do|tbd|tba|tbc|fixme|xxx+|wip|placeholder|lorem ipsum)\b|to do\W*(?:$|:)"
    r"|to be (?:written|done|added|answered|completed|filled)"
    r"|(?:add|insert|write) \w* ?(?:answer|response|reply)"
)

POINTER = re.compile(
    r"(?:(?:please|pls|also|kindly|i|for(?: \w+){1,2}),? ){0,4}"
    r"(?:see|c\.?f|refer|check|look|read|address"
    r"|answer|respond|clarify|same as|as (?:in|above|below|\w+ed)"
    r"|(?:all |my )?(?:\w+ )?(?:are |is )?"
    r"(?:listed|mentioned|included|stated|covered|given|described|discussed|raised|provided))\b"
    r"(?:\W+(?:\w+\W+){0,6}?)(?:weakn\w*|questions?|above|below|limitations?|cons|comments)"
    r"(?:\W+(?:above|below|sections?|parts?|box|field|and|for|in|the|my|more|details|questions?"
    r"|weakn\w*|listed|mentioned|raised|i|of|this|review|\w?\d))*\W*",
)
NOTHING = re.compile(
    r"(?:n\W?a|none|no|nil|nothing|nope|yes|not applicable"
    r"|(?:i (?:do not|don'?t|did not|have)|there (?:is|are))"
    r"(?: \w+){0,2} (?:no|any)|no)(?:(?: \w+){0,3} (?:questions?|weakness\w*|concerns?|comments?|"
    r"issues?|limitations?)(?: \w+){0,6})?\W*"
)
EDIT = re.compile(
    r"(?:(?:edit|update|comments?|note|review|response)\w*\W{1,4}){0,2}"
    r"(?:(?:post|after|following)\W{0,2}(?:(?:reading|the|authors?\W?s?)\W+){0,4}"
    r"(?:rebuttal|discussion|response|feedback|revision)|(?:edit(?:ed)?|updated?)\W{0,3}(?::|$|\d+[/.-]))"
    r"|i (?:have )?read the (?:authors?\W?s? )?(?:rebuttal|response)"
)
REFERENCE = re.compile(
    r"\[[\w .+-]{1,20}\]:? [^?]{0,400}?(?:(?:19|20)\d\d|arxiv|et al|https?:"
    r"|iclr|icml|neurips|cvpr|acl)[^?]*$"
    r"|\W*references?\W*$|\W*https?://\S+$",
    re.IGNORECASE,
)
_CITES = re.compile(r"\b(?:19|20)\d\d\b|arxiv|https?:")
_NO_PROSE = re.compile(r"https?:\S+|\"[^\"]{1,200}\"|“[^”]{1,200}”")
_PROSE = re.compile(
    r"\?|\b(?:I|[Ww]e|[Ii]t|[Tt]his|[Pp]lease|is|are|was|were|be|has|have|not|no|should|would|could"
    r"|can|may|might|also|authors?|paper|[Ll]ack\w*|[Mm]iss\w+|[Cc]ompar\w+|[Cc]onsider"
    r"|No|proposed|uses?|shows?|seems?|does|needs?|than|already|such as|[Ll]imited|[Aa]dd)\b"
    r"|\b(?:[Ss]ee|cite)\b|\d[)\]],? [a-z]"
)


def is_citation(line: str) -> bool:
    """Whether a line only names a publication."""
    if REFERENCE.match(DECORATION.sub("", line, count=1)[:600]):
        return True
    cites = len(line) < 600 and _CITES.search(line.lower())
    names = "et al" in line or "http" in line or line.count(",") > 1 or line.count(". ") > 1
    return bool(cites and names and not _PROSE.search(_NO_PROSE.sub("", line)))


def bare(text: str) -> str:
    """In lower case, and without list markers, decoration and a label such as "Answer:"."""
    text = DECORATION.sub("", text, count=1)
    for pattern in (ENUMERATOR, _LABEL):
        if found := pattern.match(text):
            text = DECORATION.sub("", text[found.end() :], count=1)
    return " ".join(text.lower().replace("*", "").replace("’", "'").split()).lstrip("[(<!-%\\ ")


def points_to_general(text: str) -> bool:
    """Whether it names a general response other than in a heading or in "General comment: ..."."""
    for found in GENERAL_RESPONSE.finditer(text):
        line = text[max(0, found.start() - 60) : found.start()].rpartition("\n")[2]
        if re.search(r"\b(?:the|our|see|in|to)\W+(?:\w+\W+)?$", line, re.IGNORECASE):
            return True
    return False


def says_nothing(sentence: str) -> bool:
    """Whether a rebuttal's sentence is only a marker, thanks, a reminder or a note to self."""
    text = bare(sentence)
    words = re.findall(r"[^\W_]+", text)
    if not words or _TODO.match(text):
        return True
    if _THANKS.match(text) and len(words) < 25 and not _CLAUSE.search(text):
        return True
    others = sum(word not in _POLITE for word in words)
    return others <= len(words) // 8 + text.startswith("dear") and bool(_CUE.search(text))
