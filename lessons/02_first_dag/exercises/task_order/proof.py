from hooklab.checking import Right, Wrong

FIX = "load >> drive"
RIGHT = [Right(change={FIX: "drive << load"})]
WRONG = [
    Wrong("makes drive wait for load", "Point the arrow", change={FIX: "drive >> load"}),
    Wrong("makes drive wait for load", "Join the two tasks", change={FIX: "load, drive"}),
]
