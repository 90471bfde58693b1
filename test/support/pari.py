"""PARI/GP as an oracle for curves."""

import subprocess


def gp(script):
    """The lines that it prints."""
    done = subprocess.run(["gp", "-q", "-f", "-s", "256M"], input=script, capture_output=True, text=True, check=True)
    if done.stderr:
        raise AssertionError(done.stderr)
    return done.stdout.splitlines()


def number(value):
    return int(value["raw"] if isinstance(value, dict) else value, 0)


def numbers_of(curve):
    """p, the two coefficients, x, y, the order and the cofactor of a std-curves object."""
    values = curve["field"]["p"], *curve["params"].values(), *curve["generator"].values()
    return [number(value) for value in (*values, curve["order"], curve["cofactor"])]


def define(curve):
    """Sets p, n, h, the curve E and its point G. The maps are not the ones that the tools use."""
    p, s, t, x, y, n, h = numbers_of(curve)
    text = f"p={p};n={n};h={h};s=Mod({s},p);t=Mod({t},p);x0=Mod({x},p);y0=Mod({y},p);"
    if curve["form"] == "Weierstrass":
        return text + "E=ellinit([s,t]);G=[x0,y0];"
    if curve["form"] == "Montgomery":
        return text + "E=ellinit([0,s*t,0,t^2,0]);G=[t*x0,t^2*y0];"
    return text + "E=ellinit([0,2*(1+t),0,(1-t)^2,0]);X=(1-t)*(1+y0)/(1-y0);G=[X,2*X/x0];"
