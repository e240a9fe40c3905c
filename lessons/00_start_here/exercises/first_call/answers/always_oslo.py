def city_of(station_id):
    return "Oslo"
