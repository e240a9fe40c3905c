"""The practice APIs: ours, small, and able to misbehave on demand."""

from hooklab.practice.amplitude import Amplitude
from hooklab.practice.api import Api
from hooklab.practice.billing import Billing
from hooklab.practice.notion import Notion
from hooklab.practice.weather import Weather

APIS: dict[str, type[Api]] = {api.name: api for api in (Weather, Notion, Amplitude, Billing)}
DRILL, DRILL_HOST = "drill", "api.drill.test"  # the name and the host of whichever drill's API is open
