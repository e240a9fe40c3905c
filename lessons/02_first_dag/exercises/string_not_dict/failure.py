print(lab.run(wind_dag("OSL")).log("wind"))
