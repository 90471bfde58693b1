"""Quick, ordinary commands for each tool, and the files that they need."""

import shlex
import shutil

from support.tools import DATA, HAS_VERILATOR, ToolTest

PREPARE = """
mcbits-keygen -y short.key > short.pub
mcbits-kem keygen --set mceliece348864f --pk kem.pk --sk kem.sk
mcbits-kem encap --set mceliece348864f --pk kem.pk --ct kem.ct --ss kem.ss --count 3
qcbits-kem keygen --set qcbits-80 --pk qc.pk --sk qc.sk
cfs keygen --set cfs-12-6 --pk cfs.pk --sk cfs.sk
curvegen --bits 160 --seed 01 > curve.json
curvegen --bits 160 --seed 01 --format pem > curve.pem
ecdlp-rho make --bits 24 --seed 01 > instance.json
ecdlp-rho work --steps 1 -q -o job.points instance.json
lanewise-bench --json --time 1 shake256/absorb > speed.jsonl
printf abc > abc
echo 'correct horse' > passphrase
printf '18446744073709551617 91\\n1001\\n' > numbers
printf '{"scalar": "%064x", "u": "09%062x"}\\n' 11259375 0 > requests.jsonl
printf '%064x %064x %064x\\n' 1 2 11259375 > multiples
wagner fsb --toy 6 > columns
input=$(printf %0216d 0)
wagner equihash -n 48 -k 5 --input $input --count 8 | sed "s/^/$input/; s/ /24/" > headers
"""

# Each writes to standard output, and to a file with -o.
WRITERS = [
    "mcbits-keygen -y short.key",
    "qcbits-keygen -y bike.key",
    "mcbits-encrypt -R short.pub plain.txt",
    "qcbits-encrypt -a -R bike.pub plain.txt",
    "mcbits-decrypt -i short.key short.age",
    "qcbits-decrypt -i bike.key bike.age",
    "mcbits-decrypt --inspect short.age",
    "mcbits-kem open --set mcbits-11-2048-27 --sk mcbits-11-2048-27.sk mcbits-11-2048-27.sealed",
    "qcbits-kem seal --set qcbits-80 --pk qc.pk plain.txt",
    "cfs sign --set cfs-12-6 --sk cfs.sk plain.txt",
    "auth256 --key-file symmetric.secret plain.txt",
    "ct-aes ctr --key-file symmetric.secret --iv 000102030405060708090a0b0c0d0e0f plain.txt",
    "ct-aes gcm-seal --key-file symmetric.secret plain.txt",
    "ct-aes gcm-open --key-file symmetric.secret plain.gcm",
    "fsb-hash plain.txt",
    "sandy2x pubkey ed25519.key",
    "sandy2x convert --format hex ed25519.pub",
    "sandy2x sign --key ed25519.key plain.txt",
    "sandy2x batch x25519 --force requests.jsonl",
    "bn-pairing g1-mul --curve alt_bn128 multiples",
    "bn-pairing params --curve bn256",
    "curvegen --bits 160 --seed 01 --count 3",
    "curvegen pubkey curve.key",
    "curve-audit --policy validity --work 0 curve.json",
    "bada55 seeds --prime 65521 --vulnerability prefix:b",
    "bada55 estimate --prime P-256",
    "bada55 survey --prime 65521 --limit 20",
    "bada55 increment --prime 65521 --start 1",
    "bada55 minimal --bits 24",
    "bada55 count --prime 1000003 --a 1 --b 7",
    "nfs-cofactor --poly follow/job follow/s.0",
    "nfs-cofactor --factor 18446744073709551617",
    "ecdlp-rho make --bits 24 --seed 01",
    "ecdlp-rho solve instance.json",
    "ecdlp-rho stats --runs 10 instance.json",
    "ecdlp-fpga plan --unroll 15",
    "xl-solve make --field 16 -n 8 -m 16 --seed 01",
    "xl-solve xl/system",
    "wagner fsb --toy 6",
    "wagner plan --toy 8",
    "wagner equihash -n 48 -k 5 --input 00 --count 4",
    "wagner equihash-verify -n 48 -k 5 headers",
    "qcbits-kem failure-rate --set qcbits-80 --trials 9 --seed 1",
    "lanewise-bench --compare speed.jsonl speed.jsonl",
    *(["ecdlp-fpga designs", "ecdlp-fpga solve instance.json"] if HAS_VERILATOR else []),
]

# These write to standard output.
PRINTERS = [
    "mcbits-kem sets",
    "ecdlp-rho estimate --seconds 0.001 instance.json",
    "mcbits-kem decap --set mceliece348864f --sk kem.sk --ct kem.ct --ss -",
    "curvegen derive --key curve.key --peer curve-peer.pub --hex",
    "sandy2x derive --key dh.key --peer dh-peer.pub --hex",
    "sandy2x keygen --type ed25519",
    "fsb-hash --check abc.fsb",
    "lanewise-bench --time 1 shake256/absorb",
]


class EverydayTest(ToolTest):
    """Its folder starts with the files of test/data, and those that PREPARE makes."""

    def setUp(self):
        super().setUp()
        shutil.copytree(DATA, self.dir, dirs_exist_ok=True)
        for path in self.dir.iterdir():
            path.chmod(path.stat().st_mode & 0o700)
        self.ok("bash", "-euo", "pipefail", "-c", PREPARE)

    def each(self, lines, check):
        for line in lines:
            with self.subTest(line):
                check(shlex.split(line))
