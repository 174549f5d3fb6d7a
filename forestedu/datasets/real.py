"""Real tables, from the installed `bokeh_sampledata` package, which is read only when asked."""

import pandas as pd


def titanic() -> tuple[pd.DataFrame, pd.Series]:
    """Class (1 to 3), age and sex of the Titanic's passengers, and 1 for each who survived.

    Many ages are missing. One passenger of unknown class is left out. The data are public domain.
    """
    from bokeh_sampledata.titanic import data

    known = data[data["class"] != "*"].reset_index(drop=True)
    X = known[["class", "age"]].assign(female=(known["sex"] == "female").astype(int))
    X["class"] = X["class"].map({"1st": 1, "2nd": 2, "3rd": 3})
    return X, known["survived"]


def cars() -> tuple[pd.DataFrame, pd.Series]:
    """Six facts about 392 cars of 1970 to 1982, and their miles per US gallon.

    Displacement is in cubic inches, weight in pounds, and acceleration in seconds to 60 mph.
    Compiled by Donoho and Ramos (1982), and released as CC0.
    """
    from bokeh_sampledata.autompg import autompg

    X = autompg[["cyl", "displ", "hp", "weight", "accel", "yr"]].copy()
    X.columns = ["cylinders", "displacement", "horsepower", "weight", "acceleration", "year"]
    X["year"] += 1900
    return X, autompg["mpg"].copy()


def glass() -> tuple[pd.DataFrame, pd.Series]:
    """The refractive index and eight oxides of 214 pieces of glass, and which of six kinds each is.

    The forensic Glass Identification data, which are public domain.
    """
    from bokeh_sampledata.forensic_glass import data

    return data.drop(columns="type"), data["type"].copy()


def gapminder() -> tuple[pd.DataFrame, pd.Series, pd.Series]:
    """Year, fertility, population and region; life expectancy; and the country of each row.

    Each country has a row for every fourth year from 1964 to 2012. The region is a number.
    From Gapminder.org and its indicators' providers, under CC BY 2.0.
    """
    from bokeh_sampledata.gapminder import data

    rows = data[data["year"] % 4 == 0].dropna(subset=["fertility", "life_expectancy", "population"])
    rows = rows.reset_index(drop=True)
    X = rows[["year", "fertility", "population"]].assign(region=pd.factorize(rows["region"])[0])
    return X, rows["life_expectancy"], rows["country"]


def rain() -> tuple[pd.DataFrame, pd.Series]:
    """A day's weather in each of six US cities, and 1 if rain or snow fell there on the next day.

    July 2014 to June 2015, in order of date. Temperatures are in °F and rain in inches; "usual"
    is the long-run mean for that city and date. From FiveThirtyEight's U.S. Weather History,
    based on Weather Underground's data, under CC BY 4.0.
    """
    from bokeh_sampledata.airport_weather import csv_path

    airports = ["KHOU", "KJAX", "KMDW", "KPHL", "KPHX", "KSEA"]
    cities = ["Houston", "Jacksonville", "Chicago", "Philadelphia", "Phoenix", "Seattle"]
    names = {
        "airport": "city",
        "actual_min_temp": "low",
        "actual_max_temp": "high",
        "actual_precipitation": "rain",
        "average_min_temp": "usual_low",
        "average_max_temp": "usual_high",
        "average_precipitation": "usual_rain",
    }
    days = pd.read_csv(csv_path, parse_dates=["date"]).sort_values(["date", "airport"])
    days = days[["date", *names]].rename(columns=names)
    days["city"] = days["city"].map(dict(zip(airports, cities, strict=True)))
    tomorrow = days.groupby("city")["rain"].shift(-1).dropna()
    wet = (tomorrow > 0).astype(int).rename("wet_tomorrow")
    return days.loc[wet.index].reset_index(drop=True), wet.reset_index(drop=True)
