from hooklab.checking import Right, Wrong

FIX = "{{ params.note | tojson }}"
RIGHT = [Right(change={FIX: '{{ params["note"]|tojson }}'})]
WRONG = [
    Wrong("sends valid JSON", '"note": ""Very', change={FIX: f'"{FIX}"'}),
    Wrong("sends the note unchanged", "should mean", change={FIX: '"{{ params.note | urlencode }}"'}),
]
