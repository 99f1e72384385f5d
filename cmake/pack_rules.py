"""pack_rules.py PROJECT OUTPUT [--smaller]: writes rules/ as C++, already parsed, so that no YAML is read at start-up.

include/npu_doctor/formats/yaml.h describes the bytes. They are the same for every processor, so this suits a
cross-build. A unit test holds them against what npu-doctor's own parser makes of each file.
"""

from __future__ import annotations

import gzip
import sys
import zlib
from pathlib import Path

import yaml

NULL, SCALAR, LIST, MAP, GZIPPED = range(5)
# These lists are long and repetitive, and are read only for the one table that a model is held against.
SELDOM_READ = {("operator_tables", "operators"), ("operator_tables", "limits")}
# These are read at every start. Compressing them too saves over 200 kB, and costs a PC about 3 ms.
ALWAYS_READ = {("rules",), ("error_codes", "codes")}
ESCAPES = [chr(byte) if 32 <= byte < 127 and chr(byte) not in '"\\?' else f"\\{byte:03o}" for byte in range(256)]


def packed(node: yaml.Node, smaller: bool, key: str = "", line: int = 0, path: tuple[str, ...] = ()) -> bytes:
    """`path` holds the keys that lead to the node."""
    if isinstance(node, yaml.MappingNode):
        values = (packed(value, smaller, name.value, line_of(name), (*path, name.value)) for name, value in node.value)
        kind, content = MAP, b"".join(values)
    elif isinstance(node, yaml.SequenceNode):
        kind, content = LIST, b"".join(packed(item, smaller, path=path) for item in node.value)
    else:
        kind, content = (NULL, b"") if node.tag.endswith(":null") else (SCALAR, node.value.encode())
    line = line or line_of(node)
    plain = framed(kind, line, key, content)
    if kind == LIST and (path in SELDOM_READ or (smaller and path in ALWAYS_READ)):
        return framed(GZIPPED, line, key, framed(SCALAR, line, "", gzip.compress(plain, mtime=0)))
    return plain


def framed(kind: int, line: int, key: str, content: bytes) -> bytes:
    name = key.encode()
    return bytes([kind]) + b"".join(map(leb128, (line, len(name), len(content)))) + name + content


def leb128(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + leb128(number >> 7)


def line_of(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1


def entry(project: Path, path: Path, smaller: bool) -> str:
    with path.open("rb") as file:
        root = yaml.compose(file, getattr(yaml, "CSafeLoader", yaml.SafeLoader))  # type: ignore
    is_test = path.name.endswith(".test.yaml")
    document = packed(root, smaller=False)
    # The checksum names the rules in a report, so it must be the same in every build.
    checksum = zlib.crc32(document)
    if smaller and not is_test:
        document = packed(root, smaller=True)
    literal = "".join(ESCAPES[byte] for byte in (gzip.compress(document, mtime=0) if is_test else document))
    ready, gzipped = ("", literal) if is_test else (literal, "")
    name = path.relative_to(project)
    return f'      {{"{name.parts[1]}", "{name}", "{ready}"sv, "{gzipped}"sv, {checksum}U}},\n'


def main() -> None:
    project, output = map(Path, sys.argv[1:3])
    smaller = "--smaller" in sys.argv[3:]
    entries = "".join(entry(project, path, smaller) for path in sorted(project.glob("rules/*/**/*.yaml"), key=str))
    output.write_text(
        '#include "npu_doctor/rules/rule_file.h"\n'
        "using namespace std::string_view_literals;\n"
        "std::vector<npu_doctor::RuleFile> npu_doctor::builtInRuleFiles() {\n"
        "  struct Packed { const char* pack; const char* path; std::string_view ready, gzipped; uint32_t sum; };\n"
        f"  static constexpr Packed kAll[] = {{\n{entries}  }};\n"
        "  std::vector<RuleFile> files;\n"
        "  for (const Packed& one : kAll)\n"
        "    files.push_back({one.pack, one.path, Yaml(one.ready), one.sum, false, true, one.gzipped});\n"
        "  return files;\n}\n"
    )


if __name__ == "__main__":
    try:
        main()
    except yaml.YAMLError as error:
        sys.exit(str(error))
