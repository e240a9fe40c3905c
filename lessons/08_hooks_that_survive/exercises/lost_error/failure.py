from unittest.mock import patch

lab.weather.drop_next(times=ATTEMPTS)
with patch("time.sleep"):
    print(fetch_account()["plan"])
