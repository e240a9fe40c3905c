def get_provider_info():
    raise NotImplementedError
