from hooklab.checking import Right, Wrong

RIGHT = [Right(change={'"Parcel for $NAME"': 'Parcel for "${NAME}"'})]
WRONG = [
    Wrong("keeps spaces and shell syntax", "printed `Parcel for Berg   Lund`", change={"$NAME": "{{ params.name }}"}),
    Wrong(
        "prints a name with an apostrophe",
        "printed `Parcel for $NAME`",
        change={"""'echo "Parcel for $NAME"'""": repr("echo 'Parcel for $NAME'")},
    ),
    Wrong(
        "keeps spaces and shell syntax",
        "printed `Parcel for Berg $(echo",
        change={'"Parcel for $NAME"': "Parcel for $NAME"},
    ),
]
