"""Made-up rows in the shapes that other apps export."""

import csv
import io
import zipfile

import openpyxl

UNTAPPD = (
    "beer_name,brewery_name,beer_type,beer_abv,beer_ibu,comment,venue_name,venue_city,venue_state,"
    "venue_country,venue_lat,venue_lng,rating_score,created_at,checkin_url,beer_url,brewery_url,"
    "brewery_country,brewery_city,brewery_state,flavor_profiles,purchase_venue,serving_type,checkin_id,bid,"
    "brewery_id,photo_url,global_rating_score,global_weighted_rating_score,tagged_friends,total_toasts,"
    "total_comments"
)
CELLARTRACKER_NOTES = (
    "iNote,iWine,Type,iUser,Vintage,Wine,SortWine,Locale,Producer,Varietal,MasterVarietal,Designation,"
    "Vineyard,Country,Region,SubRegion,Appellation,Color,TastingDate,Defective,fAllowComments,Views,Name,"
    "fHelpful,fFavorite,Rating,EventLocation,EventTitle,iEvent,EventDate,EventEndDate,TastingNotes,fLikeIt,"
    "CNotes,CScore,LikeVotes,LikePercent,Votes,Comments,cLabels"
)


def check_in(number, **cells):
    return dict.fromkeys(UNTAPPD.split(","), "") | {
        "beer_name": f"Lantern {number}",
        "brewery_name": "Quay Brewing",
        "beer_type": "Stout - Imperial / Double",
        "beer_abv": 9.5,
        "beer_ibu": 0,
        "venue_name": "The Secret Arms",
        "venue_lat": 51.4321,
        "venue_lng": -2.8765,
        "rating_score": 3.75,
        "created_at": "2023-05-06 21:15:00",
        "checkin_url": f"https://untappd.com/c/{9000 + number}",
        "beer_url": f"https://untappd.com/beer/{500 + number}",
        "brewery_url": "https://untappd.com/brewery/77",
        "brewery_country": "England",
        "checkin_id": 9000 + number,
        "bid": 500 + number,
        "brewery_id": 77,
        "global_rating_score": 4.1,
        "global_weighted_rating_score": 4.05,
        "tagged_friends": "Secret Friend",
        "total_toasts": 0,
        "total_comments": 0,
        **cells,
    }


def scan(winery, wine, rating, date="2024-03-02 19:00:00", region="Rioja", style="Spanish Rioja Red"):
    return {
        "Winery": winery,
        "Wine name": wine,
        "Vintage": 2019,
        "Region": region,
        "Country": "Spain",
        "Regional wine style": style,
        "Average rating": 3.9,
        "Scan date": date,
        "Scan/Review Location": "Secret Street",
        "Your rating": rating,
        "Your review": "",
        "Personal Note": "",
        "Wine type": "Red Wine",
        "Drinking Window": "",
        "Link to wine": "https://www.vivino.com/wines/123456",
        "Label image": "",
    }


def tasting_note(number, **cells):
    return dict.fromkeys(CELLARTRACKER_NOTES.split(","), "") | {
        "iNote": 7000 + number,
        "iWine": 450_380 + number,
        "Type": "Red",
        "Vintage": 2008,
        "Wine": "Pétrus",
        "Locale": "France, Bordeaux, Libournais, Pomerol",
        "Producer": "Pétrus",
        "Varietal": "Red Bordeaux Blend",
        "Designation": "Unknown",
        "Country": "France",
        "Appellation": "Pomerol",
        "TastingDate": "5/6/2020",
        "Defective": "False",
        "Rating": 94,
        "EventLocation": "Secret Cellar",
        "CScore": 96,
        **cells,
    }


def table(rows, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter=delimiter)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(**tabs):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    book.save(file)
    return file.getvalue()


def archive(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return file.getvalue()
