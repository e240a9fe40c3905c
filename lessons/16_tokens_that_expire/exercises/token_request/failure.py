get_token("billing")
