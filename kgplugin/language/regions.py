"""The countries and states that English puts after a place's name to tell it from its namesakes."""

_STATES = {
    "United States": """Alabama, Alaska, Arizona, Arkansas, California, Colorado, Connecticut, Delaware, Florida,
        Georgia, Hawaii, Idaho, Illinois, Indiana, Iowa, Kansas, Kentucky, Louisiana, Maine, Maryland, Massachusetts,
        Michigan, Minnesota, Mississippi, Missouri, Montana, Nebraska, Nevada, New Hampshire, New Jersey, New Mexico,
        New York, North Carolina, North Dakota, Ohio, Oklahoma, Oregon, Pennsylvania, Rhode Island, South Carolina,
        South Dakota, Tennessee, Texas, Utah, Vermont, Virginia, Washington, West Virginia, Wisconsin, Wyoming, D.C.""",
    "Canada": """Alberta, British Columbia, Manitoba, New Brunswick, Newfoundland, Nova Scotia, Ontario,
        Prince Edward Island, Quebec, Saskatchewan""",
    "Australia": "New South Wales, Queensland, South Australia, Tasmania, Western Australia",
    "United Kingdom": "England, Northern Ireland, Scotland, Wales",
}
_COUNTRIES = """Afghanistan, Albania, Algeria, Angola, Argentina, Armenia, Austria, Azerbaijan, Bangladesh, Belarus,
    Belgium, Bolivia, Botswana, Brazil, Bulgaria, Cambodia, Cameroon, Chile, China, Colombia, Costa Rica, Croatia, Cuba,
    Cyprus, Czech Republic, Denmark, Dominican Republic, Ecuador, Egypt, El Salvador, Estonia, Ethiopia, Finland,
    France, Germany, Ghana, Greece, Guatemala, Guyana, Haiti, Honduras, Hungary, Iceland, India, Indonesia, Iran, Iraq,
    Ireland, Israel, Italy, Jamaica, Japan, Jordan, Kazakhstan, Kenya, Latvia, Lebanon, Libya, Lithuania, Malaysia,
    Malta, Mexico, Moldova, Mongolia, Morocco, Mozambique, Myanmar, Namibia, Nepal, Netherlands, New Zealand, Nicaragua,
    Nigeria, North Korea, Norway, Pakistan, Panama, Paraguay, Peru, Philippines, Poland, Portugal, Puerto Rico, Romania,
    Russia, Saudi Arabia, Senegal, Serbia, Slovakia, Slovenia, South Africa, South Korea, Spain, Sri Lanka, Sudan,
    Sweden, Switzerland, Syria, Taiwan, Tanzania, Thailand, Tunisia, Turkey, Uganda, Ukraine, Uruguay, Uzbekistan,
    Venezuela, Vietnam, Yemen, Zambia, Zimbabwe"""
SETTLEMENTS = frozenset(["city", "town", "village", "capital", "metropolis", "municipality", "suburb"])
ABBREVIATIONS = {
    "United States": ("United States of America", "USA", "U.S.A.", "US", "U.S."),
    "United Kingdom": ("UK", "U.K."),
}


def _listed(names: str) -> list[str]:
    return [name.strip() for name in names.split(",")]


COUNTRY_OF = {state: country for country, states in _STATES.items() for state in _listed(states)}
COUNTRIES = frozenset([*_STATES, *_listed(_COUNTRIES)])
REGIONS = COUNTRIES.union(COUNTRY_OF)


def split_region(term: str) -> tuple[str, str]:
    """ "Albany, Georgia" as its name and region. The region is empty for any other term."""
    name, _, region = term.rpartition(", ")
    return (name, region) if name and region in REGIONS else (term, "")
