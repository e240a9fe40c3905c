from hooklab.checking import Right, Wrong

RIGHT = [
    Right(
        change={
            '"day", "below_c"': '"when", "below_c"',
            '(".txt",)': '[".txt"]',
            "self.day = day": "self.when = day",
            '"date": self.day': '"date": self.when',
        }
    ),
    Right(
        change={
            '"station", "day", "below_c"': '"query", "below_c"',
            "self.day = day": 'self.query = {"station": station, "date": day}',
            "self.station.upper()": 'self.query["station"].upper()',
            '"date": self.day': '"date": self.query["date"]',
        }
    ),
]
WRONG = [
    Wrong("renders the template", "received the date `{{ ds }}`", change={'"station", "day",': '"station",'}),
    Wrong("uses rendered values", "never rendered", change={'"below_c", "message"': '"message"'}),
    Wrong("renders the template", "The XCom was", change={'"message", "http': '"http'}),
    Wrong(
        "renders the template",
        "looked up the connection",
        change={
            "self.day = day": 'self.day = day; self.hook = HttpHook("GET", http_conn_id)',
            'hook = HttpHook("GET", self.http_conn_id)': "hook = self.hook",
        },
    ),
    Wrong(
        "uses rendered values",
        "template itself in capitals",
        change={"self.station = station": "self.station = station.upper()"},
    ),
    Wrong(
        "stores its arguments unchanged",
        "still a template",
        change={"self.below_c = below_c": "self.below_c = float(below_c)"},
    ),
    Wrong("uses rendered values", "is a string", change={"float(self.below_c)": "self.below_c"}),
    Wrong("uses rendered values", "whole number", change={"float(": "int("}),
    Wrong("returns the notice", "keep its fraction", change={"float(self.below_c)": "int(float(self.below_c))"}),
    Wrong("returns the notice", "keep its fraction", change={"float(self.below_c)": "round(float(self.below_c))"}),
    Wrong("uses rendered values", "its comma", change={'(".txt",)': '(".txt")'}),
    Wrong("uses rendered values", "its dot", change={'(".txt",)': '("txt",)'}),
    Wrong("sends the id in capitals", "in capitals", change={".upper()": ""}),
    Wrong("returns the notice", "the XCom was", change={'f"{station}:': 'f"{self.station}:'}),
    Wrong("returns the notice", "template_ext", change={'template_ext = (".txt",)': ""}),
    Wrong("returns the notice", "0.0 °C", change={"< float": "<= float"}),
    Wrong("returns the notice", "keep its fraction", change={"float(self.below_c)": "0"}),
    Wrong("asks for its day", "the task's own `day`", change={'"date": self.day': '"date": context["ds"]'}),
    Wrong("uses its connection", "looked up `weather`", change={'"GET", self.http_conn_id': '"GET", "weather"'}),
    Wrong("returns the notice", "0.0 is a temperature", change={"if reading": 'if reading["temp_c"] and reading'}),
    Wrong("uses rendered values", "Only `.txt` names a file", change={'(".txt",)': '(".txt", ".sql")'}),
]
