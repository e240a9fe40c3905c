wind_speed("OSL")
