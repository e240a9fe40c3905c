station_city(lab.weather.url, lab.weather.token, "ATLANTIS")
