def coldest(station_ids):
    return min(station_ids)
