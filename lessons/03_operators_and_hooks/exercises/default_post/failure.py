country_of("OSL")
