import grimp


def test_a_private_module_is_imported_only_from_its_own_folder():
    graph = grimp.build_graph("bot", "cogs", cache_dir=None)
    private = [module for module in graph.modules if "._" in module]
    assert private
    for module in private:
        folder = module.rpartition(".")[0]
        for user in graph.find_modules_that_directly_import(module):
            assert folder in (user, user.rpartition(".")[0]), f"{user} imports {module}"
