depot_names("depot_db")
