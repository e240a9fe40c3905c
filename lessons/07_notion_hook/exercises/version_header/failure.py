AccountHook("notion").whoami()
