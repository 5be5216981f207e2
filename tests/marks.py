from importlib.util import find_spec

import pytest

needs_gensim = pytest.mark.skipif(not find_spec("gensim"), reason="no gensim for this Python")
