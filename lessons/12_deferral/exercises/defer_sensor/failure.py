depot_sensor()
