from urllib.parse import urlencode


def escaped(text):
    for character in "%/#?@:&+ ":
        text = text.replace(character, f"%{ord(character):X}")
    return text


def connection_uri(host, login, password, headers):
    return f"http://{escaped(login)}:{escaped(password)}@{host}/https?{urlencode(headers)}"
