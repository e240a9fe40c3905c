def test_create_alert(hook, path):
    hook.create_alert("TOS", -5, "frost-1")
