lab.drill("core-2")
RepairHook("drill").get_record("rep_0e0ee0915c")
