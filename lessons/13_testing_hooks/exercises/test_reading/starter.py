import pytest
import requests


def test_reading(hook):
    raise NotImplementedError
