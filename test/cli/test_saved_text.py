"""Every text format, as editors and other systems save it."""

import re

from support.everyday import EverydayTest

SAVINGS = {
    "crlf": lambda text: text.replace(b"\n", b"\r\n"),
    "bom": lambda text: b"\xef\xbb\xbf" + text,
    "blank lines": lambda text: b"\n" + text.replace(b"\n", b"\n\n"),
    "no final newline": lambda text: text.rstrip(b"\n"),
    "tabs": lambda text: re.sub(rb"(?m)^(?![-#]).*", lambda line: tabs_outside_strings(line[0]), text),
    "trailing blanks": lambda text: text.replace(b"\n", b" \t\n"),
}


def tabs_outside_strings(line):
    return re.sub(rb'("[^"]*")| +', lambda match: match[1] or b"\t", line)


def other_case(pattern):
    return lambda text: re.sub(pattern, lambda match: match[0].swapcase(), text)


HEX = other_case(rb"(?<=0x)[0-9a-f]+|(?<!-)\b[0-9a-f]{12,}\b")
BECH32 = other_case(rb"(?m)^(age1|AGE-)\S+")

# The file, a command that reads it, and how its letters may change case.
FORMATS = [
    ("short.key", "mcbits-decrypt -i short.key short.age", BECH32),
    ("x25519.key", "mcbits-decrypt -i x25519.key x25519.age", BECH32),
    ("bike.pub", "qcbits-encrypt -R bike.pub plain.txt | qcbits-decrypt -i bike.key", BECH32),
    ("protected.key", "mcbits-keygen -y protected.key --passphrase-fd 3 3< passphrase", None),
    ("symmetric.secret", "ct-aes gcm-open --key-file symmetric.secret plain.gcm", HEX),
    ("plain.tags", "auth256 --key-file symmetric.secret --check plain.tags", HEX),
    ("abc.fsb", "fsb-hash --check abc.fsb", HEX),
    ("ed25519.key", "sandy2x sign --key ed25519.key plain.txt", None),
    ("ed25519.pub", "sandy2x verify --pub ed25519.pub --sig plain.ed25519 plain.txt", None),
    ("requests.jsonl", "sandy2x batch x25519 requests.jsonl", HEX),
    ("multiples", "bn-pairing g1-mul --curve alt_bn128 multiples", HEX),
    ("curve.json", "curve-audit --policy validity --work 0 curve.json", HEX),
    ("curve.pem", "curve-audit --policy validity --work 0 curve.pem", None),
    ("curve.key", "curvegen derive --key curve.key --peer curve-peer.pub --hex", None),
    ("P-224.factors", "curve-audit --name P-224 --factors P-224.factors --work 0", None),
    ("seed.open", "cp seed.state state; curvegen combine --state state --peer seed.open", HEX),
    ("follow/job", "nfs-cofactor --poly follow/job follow/s.0", other_case(rb"(?m)^\w+:")),
    ("follow/s.0", "nfs-cofactor --poly follow/job follow/s.0", None),
    ("numbers", "nfs-cofactor --factor < numbers", None),
    ("instance.json", "ecdlp-rho solve instance.json", HEX),
    ("fpga/cells.jsonl", "ecdlp-fpga plan --cells fpga/cells.jsonl", None),
    ("xl/system", "xl-solve xl/system", other_case(rb"[A-Za-z]+")),
    ("columns", "wagner fsb-verify --toy 6 columns", None),
    ("headers", "wagner equihash-verify -n 48 -k 5 headers", HEX),
    ("speed.jsonl", "lanewise-bench --compare speed.jsonl speed.jsonl", None),
]


class SavedText(EverydayTest):
    def test_the_result_is_the_same(self):
        for name, line, recase in FORMATS:
            text = self.read(name)
            wanted = self.ok("bash", "-o", "pipefail", "-c", line)
            savings = SAVINGS | ({"the other case": recase} if recase else {})
            self.assertTrue(recase is None or recase(text) != text, name)
            if "--check" in line:
                del savings["trailing blanks"]  # They would be part of a file's name.
            for saving, save in savings.items():
                with self.subTest(file=name, saving=saving):
                    self.write(name, save(text))
                    self.assertEqual(self.ok("bash", "-o", "pipefail", "-c", line), wanted)
            self.write(name, text)
