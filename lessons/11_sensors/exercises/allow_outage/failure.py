lab.weather.publish_forecast("2026-10-01", after=1)
outage_sensor().poke({})
