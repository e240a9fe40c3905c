CategoryHook("amplitude").create_category("Lockers")
