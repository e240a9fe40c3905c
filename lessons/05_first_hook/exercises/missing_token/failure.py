AccountHook("weather_token").whoami()
