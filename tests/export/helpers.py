from urllib.parse import parse_qsl

from itss.export.link_format import decode_query


def decode_query_string(text):
    return decode_query(dict(parse_qsl(text, keep_blank_values=True)))
