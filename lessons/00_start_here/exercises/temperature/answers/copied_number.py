def temperature(station_id):
    return -7.7
