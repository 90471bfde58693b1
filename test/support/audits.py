"""Compares a report of curve-audit with one that PARI has made."""


def plain(value):
    """Numbers become integers, whichever way they are written."""
    if isinstance(value, list):
        return [plain(each) for each in value]
    return int(value, 0) if isinstance(value, str) and value.lstrip("-")[:1].isdigit() else value


def check_report(test, report, known):
    """Either side may have factored more, so a field is compared if both are sure of it."""
    test.assertEqual(
        (report["name"], report["valid"], report.get("error")), (known["name"], known["valid"], known.get("error"))
    )
    absent = set(known) - set(report) - {"openssl_check_passes"}
    unfactored = known["valid"] and report["twist_factors"]["composite_rest"]
    test.assertEqual({key for key in absent if not (unfactored and key.startswith(("twist_", "joint_")))}, set())
    for key in set(known) & set(report) - {"name", "safecurves"}:
        if key.endswith("_factors"):
            if report[key]["composite_rest"] is None and known[key]["composite_rest"] is None:
                test.assertEqual(plain(report[key]["primes"]), plain(known[key]["primes"]), key)
        elif not key.endswith("_exact"):
            test.assertEqual(plain(report[key]), plain(known[key]), (known["name"], key))
    for rule, holds in known.get("safecurves", {}).items():
        allowed = {True: {"pass"}, False: {"fail"}, None: {"pass", "fail"}}[holds]
        allowed |= {"presumed"} if holds is not False and rule in ("transfer", "disc", "twist") else set()
        allowed |= {"unknown"} if rule == "twist" and report["twist_factors"]["composite_rest"] else set()
        test.assertIn(report["safecurves"][rule], allowed, (known["name"], rule))
