def plain_row(page_object):
    raise NotImplementedError
