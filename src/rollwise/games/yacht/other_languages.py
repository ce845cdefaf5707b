"""The boxes' names in languages that Rollwise does not otherwise speak."""

#: By a box's usual name: its names in Norwegian and Danish, Finnish, and Dutch.
OTHER_NAMES = {
    "ones": "enere, ettere, 1ere; ykköset; enen, eenen, eentjes",
    "twos": "toere, 2ere; kakkoset; tweeën",
    "threes": "treere, 3ere; kolmoset; drieën",
    "fours": "firere, 4ere; neloset; vieren",
    "fives": "femmere, 5ere; viitoset, vitoset; vijven",
    "sixes": "seksere, 6ere; kuutoset, kutoset; zessen",
    "one-pair": "et par; pari, yksi pari; een paar",
    "two-pairs": "to par; kaksi paria, 2 paria; twee paar, twee paren, 2 paren",
    "three-pairs": "kolme paria, 3 paria; drie paar, drie paren",
    "three-of-a-kind": "tre like, 3 like, tre ens, 3 ens; kolme samaa, 3 samaa, "
    "kolmoisluku, kolmiluku; drie gelijke, 3 gelijke, drie dezelfde, 3 dezelfde",
    "four-of-a-kind": "fire like, 4 like, fire ens, 4 ens; neljä samaa, 4 samaa, "
    "neloisluku, neliluku; vier gelijke, 4 gelijke, vier dezelfde, 4 dezelfde",
    "five-of-a-kind": "fem like, 5 like, fem ens, 5 ens; viisi samaa, 5 samaa",
    "full-house": "hus, fuldt hus, hytte; täyskäsi, mökki; vol huis",
    "small-straight": "lille straight, lav, lille, liten; pieni suora, pikku suora; kleine straat",
    "large-straight": "høj, stor; iso suora, suuri suora; grote straat",
    "full-straight": "fuld straight, royal; täyssuora",
    "castle": "superkäsi",
    "tower": "tårn; torni",
    "chance": "sjanse, sjansen, chancen; sattuma; kans, vrije keus, vrije keuze",
    "yacht": "yatzee, yahtzy, yazzy, yatsy; jatsi, jatzy; topscore",
}
