lab.weather.slow_next(5)
all_alerts()
