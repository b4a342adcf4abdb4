import pytest

from itss.player.bundle import JS, bundle_modules

DECLARATIONS = [
    "function shared() {}",
    "async function shared() {}",
    "function* shared() {}",
    "class shared {}",
    "const shared = 1;",
    "let shared;",
    "var shared = [1, 2];",
    "const first = 1; const shared = 2;",
    "export function shared(a, b) {}",
    "export async function shared() {}",
    "export class shared extends Map {}",
    "export const shared = (a, b) => ({ a, b });",
    "export default function shared() {}",
]


def test_bundle_modules_orders_dependencies_first_and_removes_imports():
    sources = {
        "a.js": 'import {\n  base,\n  canvas,\n} from "./b.js";\nconst sum = base + canvas;\n',
        "b.js": "export const base = 1;\nexport const canvas = 2;\n",
    }
    assert bundle_modules(sources) == sources["b.js"] + "\nconst sum = base + canvas;\n"


@pytest.mark.parametrize("declaration", DECLARATIONS)
def test_bundle_modules_reports_duplicate_name_with_both_files(declaration):
    with pytest.raises(ValueError, match=r"`shared` is declared in both a\.js and b\.js"):
        bundle_modules({"a.js": "const shared = 0;\n", "b.js": f"{declaration}\n"})


def test_bundle_modules_rejects_two_default_exports():
    with pytest.raises(ValueError, match=r"`default` is declared in both a\.js and b\.js"):
        bundle_modules({"a.js": "export default class A {}", "b.js": "export default class B {}"})


@pytest.mark.parametrize(
    "source",
    [
        "function run() {\nconst shared = 1, { other } = {};\n}",
        "// const shared = 1; don't import\n/*\nconst shared = 2;\n*/",
        'const text = `\nconst shared = "}", import`;',
        'const url = "file://{"; const sharedLength = 1;',
        "const run = function shared() {};",
    ],
)
def test_bundle_modules_ignores_local_names_comments_and_strings(source):
    assert source in bundle_modules({"a.js": "const shared = 0;\n", "b.js": source})


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("const { a } = window;", "destructuring"),
        ("export const [a, b] = [1, 2];", "destructuring"),
        ("let a, b;", "several names"),
        ("const a = {},\n  b = 2;", "several names"),
        ('import { value as other } from "./a.js";', "every import"),
        ('import * as all from "./a.js";', "every import"),
        ('import value from "./a.js";', "every import"),
        ('import other, { value } from "./a.js";', "every import"),
        ('import "./a.js";', "every import"),
        ('import { value } from "package";', "every import"),
        ('function load() {\n  return import("./a.js");\n}', "every import"),
        ('export { value } from "./a.js";', "not a declaration"),
        ('export * from "./a.js";', "not a declaration"),
        ("const a = 1;\nexport { a as b };", "not a declaration"),
        ('import { value } from "./missing.js";', "missing.js, which does not exist"),
    ],
)
def test_bundle_modules_rejects_unsupported_syntax(source, message):
    with pytest.raises(ValueError, match=rf"^b\.js.*{message}"):
        bundle_modules({"a.js": "export const value = 1;\n", "b.js": f"{source}\n"})


def test_bundle_modules_rejects_circular_imports():
    with pytest.raises(ValueError, match="cycle"):
        bundle_modules(
            {"a.js": 'import { b } from "./b.js";\n', "b.js": 'import { a } from "./a.js";\n'}
        )


def test_player_bundle_has_one_default_export():
    assert JS.count("export default ") == 1
    assert "export default function mountPlayer(" in JS
