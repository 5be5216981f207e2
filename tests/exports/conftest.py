import pytest

from tests.web.small import add_stages, import_small


@pytest.fixture(scope="module")
def small(module_workspace, tmp_path_factory):
    import_small(module_workspace, tmp_path_factory.mktemp("small"))
    add_stages(module_workspace)
    return module_workspace
