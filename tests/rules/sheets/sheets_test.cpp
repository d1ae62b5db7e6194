// Every chart value and force here is made up.
#include "rules/sheets/sheets.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "api/encoding/encoding.h"
#include "rules/error.h"
#include "rules/notation/actions.h"
#include "rules/sheets/csv.h"
#include "rules/support/examples.h"

namespace adjutant::rules {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using Lines = std::vector<std::string>;

const System& fife() { return system_named("fife-and-drum"); }

std::string example(const std::string& name) { return read_file("examples/sheets/" + name); }

std::string or_refusal(const std::function<std::string()>& read) {
  try {
    return read();
  } catch (const Error& error) {
    return "row " + std::to_string(error.line()) + ": " + error.what();
  }
}

// As "a|b/c|d/".
std::string cells(std::string_view bytes) {
  return or_refusal([&] {
    std::string text;
    for (const SheetRow& row : read_csv(api::decode_file(bytes))) {
      for (const std::string& cell : row.cells) text += cell + "|";
      text.back() = '/';
    }
    return text;
  });
}

// As "fire.militia.A=5 ", with a star on a made-up value.
std::string charts(std::string_view bytes, std::string_view chart = {}) {
  return or_refusal([&] {
    std::string text;
    for (const auto& [cell, value] : read_charts(fife(), bytes, chart)) {
      text +=
          field_name(cell).substr(6) + "=" + to_string(value.value) + (value.made_up ? "* " : " ");
    }
    return text;
  });
}

std::string muster(std::string_view bytes, const Battle& battle = {}, std::string_view side = {}) {
  return or_refusal([&] {
    std::string text;
    for (const SheetAction& step : read_order_of_battle(fife(), bytes, battle, side)) {
      text += to_string(entry_of(fife(), step.action)) + "\n";
    }
    return text;
  });
}

TEST(Csv, TheSeparatorIsWorkedOut) {
  for (const char* bytes :
       {"a,b\nc,d", "a;b\r\nc;d\r\n", "a\tb\rc\td", "a|b\nc|d", "sep=:\na:b\nc:d",
        "\xEF\xBB\xBF\"sep=;\"\na;b\nc;d", " a , \"b\" ,,\n,,\nc,d,"}) {
    EXPECT_EQ(cells(bytes), "a|b/c|d/") << bytes;
  }
  EXPECT_EQ(cells("Ours, mostly\nx;A\nm;5,0\nr;4,0"), "Ours, mostly/x|A/m|5,0/r|4,0/");
  EXPECT_EQ(cells("\"a;b;c\",d"), "a;b;c|d/");
}

TEST(Csv, EncodingsReadAlike) {
  EXPECT_EQ(cells("J\xE4ger,\x93x\x94"), "Jäger|“x”/");
  EXPECT_EQ(cells(std::string("\xFF\xFEJ\0\xE4\0\t\0x\0", 10)), "Jä|x/");
  EXPECT_EQ(cells(std::string("\xFE\xFF\0J\0\xE4\0\t\0x", 10)), "Jä|x/");
  EXPECT_EQ(cells("Jäger,Jäger,J\xE4ger"), "Jäger|Jäger|Jäger/");
}

TEST(Csv, QuotesAndTextMarksComeOff) {
  EXPECT_EQ(cells("\"a,\"\"b\"\"\nc\",12\",'5-7,=\"3/4\",'Black Watch',\"Royal\" Welch"),
            "a,\"b\"\nc|12\"|5-7|3/4|'Black Watch'|\"Royal\" Welch/");
}

TEST(Csv, RowsAreNumberedAsASpreadsheetShowsThem) {
  const auto rows = read_csv("sep=,\n\"a\nb\",c\n\n,\nd,e\n");
  ASSERT_EQ(rows.size(), 2);
  EXPECT_EQ(rows.back().number, 4);
}

TEST(Csv, AnOpenQuoteNeverSwallowsRows) {
  EXPECT_THAT(cells("a,b\n\"c,d\ne,f"), StartsWith("row 2: a cell's quote is not closed"));
  EXPECT_THAT(cells("a,b\n\"c,d\n\"e\",f"), StartsWith("row 2: a cell's quote is not closed"));
}

TEST(Csv, OtherFilesAndOversizedOnesAreRefused) {
  EXPECT_THAT(cells("\xD0\xCF\x11\xE0\xA1\xB1"), HasSubstr("a spreadsheet's own file"));
  EXPECT_THAT(cells("PK\x03\x04..."), HasSubstr("save the sheet as CSV"));
  EXPECT_THAT(cells(std::string(kMaxImportBytes + 1, 'a')), HasSubstr("64 MiB"));
  EXPECT_THAT(cells(std::string(kMaxSheetColumns, ',') + "a"), HasSubstr("256 columns"));
  EXPECT_THAT(cells(std::string(kMaxSheetRowBytes + 1, 'a')), HasSubstr("256 KiB"));
  std::string rows;
  for (std::size_t i = 0; i <= kMaxSheetRows; ++i) rows += "a\n";
  EXPECT_THAT(cells(rows), HasSubstr("100000 rows"));
}

TEST(Csv, FormulasAndWouldBeDatesAreWrittenAsText) {
  EXPECT_EQ(
      csv_row({"=SUM(A1)", "+1", "-x", "@a", "\t=1", "5-7", "007", "-3", "24", "33rd", "a,b"}),
      "'=SUM(A1),'+1,'-x,'@a,\"'\t=1\",'5-7,'007,-3,24,33rd,\"a,b\"\r\n");
}

TEST(Csv, WhatIsWrittenReadsBackTheSame) {
  const Lines pieces{"a", "5",  "0",  "=", "-",      "'", "\"",   ",", ";",
                     "|", "\t", "\n", " ", "\u00A0", "é", "sep=", "#", "/"};
  for (unsigned seed = 0; seed < 3000; ++seed) {
    std::mt19937 random(seed);
    std::vector<std::pair<int, Lines>> rows;
    std::string bytes(kCsvStart);
    for (int number = 1, count = 1 + random() % 3; number <= count; ++number) {
      Lines row(1 + random() % 4);
      for (std::string& cell : row) {
        for (int i = random() % 5; i > 0; --i) cell += pieces[random() % pieces.size()];
      }
      if (row.back().empty()) row.back() = "z";
      bytes += csv_row(row);
      rows.emplace_back(number, row);
    }
    decltype(rows) read;
    for (const SheetRow& row : read_csv(bytes)) read.emplace_back(row.number, row.cells);
    ASSERT_EQ(read, rows) << "seed " << seed << "\n" << bytes;
  }
}

TEST(ChartSheet, AGridReadsAlikeHoweverItIsLaidOut) {
  for (const char* bytes : {
           "type,A,B\nmilitia,5,\nlight-artillery,6,4",
           ",a,b\nMilitia,5.0,-\nLight Artillery,'6,4.00",
           "Our club\nPrinted:,last May\n\n,Troop type,,Column A,Column B,Notes\n,militia,,5,,ask "
           "Ann\n\n,light_artillery,,6,4\nSource: the club",
           "A,B,Troop type\n5,,militia\n6,4,light-artillery",
           ",type,A,B\n0,militia,5,n/a\n1,light-artillery,6,4",
           "x;A;B\nmilitia;5,0\nx;A;B\nlight-artillery;6;4\nTotal;11;4",
           ",militia,light-artillery\nA,5,6\nB,,4",
       }) {
    EXPECT_EQ(charts(bytes, "fire"),
              "fire.light-artillery.A=6 fire.light-artillery.B=4 fire.militia.A=5 ")
        << bytes;
  }
  EXPECT_EQ(charts("Gun,Short,Long\n9 pounder,11\",40 in", "Gun ranges"),
            "gun-range.9-pounder.long=40 gun-range.9-pounder.short=11 ");
}

TEST(ChartSheet, NumbersAreReadOnlyWhereTheyAreExact) {
  EXPECT_EQ(charts("ｍｉｌｉｔｉａ,１２\nregulars,1.60E+01", "rout"),
            "rout.militia=12 rout.regulars=16 ");
  EXPECT_THAT(charts("militia,1.2E+02", "rout"), HasSubstr("not a whole number"));
  EXPECT_THAT(charts("militia,4.5", "rout"), HasSubstr("not a whole number"));
}

// The chart's published cells as a grid, or as a list if it has no columns.
std::string published_sheet(const ChartType& chart) {
  Lines headings{chart.row.label};
  Named<Lines> rows;
  for (const ChartType::Published& cell : chart.published) {
    const std::string heading = chart.column ? cell.column : "Value";
    const std::size_t at =
        std::find(headings.begin() + 1, headings.end(), heading) - headings.begin();
    if (at == headings.size()) headings.push_back(heading);
    Lines& row = rows[cell.row];
    row.resize(headings.size());
    row.front() = cell.row;
    row[at] = to_string(cell.value);
  }
  std::string sheet = csv_row(headings);
  for (const auto& row : rows) sheet += csv_row(row.second);
  return sheet;
}

TEST(ChartSheet, EverySystemsPublishedChartsReadFromEitherLayout) {
  for (const System& system : systems()) {
    for (const ChartType& chart : system.charts) {
      if (chart.published.empty()) continue;
      SCOPED_TRACE(system.name + " " + chart.name);
      Charts published;
      for (const auto& cell : chart.published) {
        published[{chart.name, cell.row, cell.column}] = {cell.value};
      }
      EXPECT_TRUE(read_charts(system, published_sheet(chart), chart.name) == published);
      EXPECT_TRUE(read_charts(system, write_charts(published)) == published);
    }
  }
}

TEST(ChartSheet, AOneValueChartIsAListEitherWayRound) {
  for (const char* bytes :
       {"C,8-10\nD,11+", "Column,Value\nC,'8-10\nD,11+", "band,column\n8–10,c\n11+,d",
        "Ours\nLetter,Men lost\nC,8-10\nD,11+", "Column,C,D\nLosses,8-10,11+"}) {
    EXPECT_EQ(charts(bytes, "morale-bands"), "morale-bands.C=8-10 morale-bands.D=11+ ") << bytes;
  }
  EXPECT_EQ(charts("fire,1\nmelee,2", "shaken-penalty"),
            "shaken-penalty.fire=1 shaken-penalty.melee=2 ");
}

TEST(ChartSheet, ATitleNamesTheChartAndSaysThatItIsMadeUp) {
  EXPECT_THAT(charts(example("fire-grid.csv")), HasSubstr("fire.militia.D=2* "));
  EXPECT_THAT(charts(example("fire-grid.csv"), "melee"),
              StartsWith("row 1: chart: this is for the fire chart"));
  EXPECT_THAT(charts("Fire\n,A\nmilitia,5\nMelee\n,A\nregulars,4"),
              StartsWith("row 4: chart: this is for the melee"));
  EXPECT_THAT(charts("type,A\nmilitia,5"), HasSubstr("say which chart"));
}

TEST(ChartSheet, ALongListHoldsManyChartsAndIsWrittenBack) {
  EXPECT_EQ(charts("Value,Chart,Row,Column\n5,Fire,Militia,a\n,fire,militia,B\n12,rout,militia,"),
            "fire.militia.A=5 rout.militia=12 ");
  const Charts read = read_charts(fife(), example("charts-list.csv"));
  EXPECT_EQ(read.size(), 6);
  EXPECT_EQ(read_charts(fife(), write_charts(read)), read);
  EXPECT_TRUE(read_charts(fife(), write_charts({})).empty());
}

TEST(ChartSheet, ARowWhoseNameLooksLikeAGapIsWrittenBack) {
  const System& system = system_named("washingtons-wars");
  for (const char* name : {"-", "na", "null"}) {
    const Charts cells{{Cell{"cover", name, "fire"}, CellValue{-2}}};
    EXPECT_EQ(read_charts(system, write_charts(cells)), cells) << name;
  }
  EXPECT_EQ(charts("chart,row,column,value\nrout,militia,n/a,12\nrout,-,regulars,9"),
            "rout.militia=12 rout.regulars=9 ");
}

TEST(ChartSheet, AValueThatBecameADateIsRefusedWithTheFix) {
  for (const std::string date :
       {"10-Aug", "Aug-10", "8/10/2026", "08.10.26", "2026-08-10 00:00:00", "10. Okt", "46244"}) {
    EXPECT_THAT(
        charts("column,band\nC," + date, "morale-bands"),
        AllOf(StartsWith("row 2: band: \"" + date + "\" is a date"), HasSubstr("apostrophe")));
  }
}

TEST(ChartSheet, ABadValuesErrorNamesItsCellInTheSheetAndInTheChart) {
  EXPECT_THAT(charts("type,A,B\nmilitia,5,lots", "fire"),
              AllOf(HasSubstr("(cell C2, the fire chart"), HasSubstr("militia"), HasSubstr("B)")));
}

TEST(Csv, WhatIsANumberOrADateInAnotherCountryIsWrittenAsText) {
  EXPECT_EQ(csv_row({"6,7", "1.5", "1,000,000", "5,5,4"}),
            "\"'6,7\",'1.5,\"'1,000,000\",\"5,5,4\"\r\n");
  EXPECT_EQ(cells("band;note\n'6,7;x"), "band|note/6,7|x/");
}

TEST(ChartSheet, ErrorsNameTheRowTheColumnAndTheNearestName) {
  EXPECT_THAT(charts("type,A\n\nmilita,5", "fire"),
              AllOf(StartsWith("row 3: row:"), HasSubstr("\"militia\"?")));
  EXPECT_THAT(charts("type,A,B\nmilitia,5,11", "fire"), StartsWith("row 2: B: \"11\" is not"));
  EXPECT_THAT(charts("type,line,colum\nmilitia,5,6", "move"),
              AllOf(StartsWith("row 1: colum:"), HasSubstr("\"column\"?")));
  EXPECT_THAT(charts("type,A\nmilitia,5,4", "fire"), HasSubstr("column 3, which has no heading"));
  EXPECT_THAT(charts("type,A\nmilitia,5\nmilitia,4", "fire"),
              StartsWith("row 3: A: row 2 already gives 5"));
  EXPECT_THAT(charts("type,A\nmilitia,#REF!", "fire"), HasSubstr("a spreadsheet's error"));
  EXPECT_THAT(charts("chart,row,column,value\nfier,militia,A,5"), HasSubstr("\"fire\"?"));
  EXPECT_THAT(charts("milita,12\nregulars,10", "rout"), StartsWith("row 1: row:"));
  EXPECT_THAT(charts("type,A\nmilitia,", "fire"), HasSubstr("no chart values"));
  EXPECT_THAT(charts(" \n,,\n", "fire"), HasSubstr("empty"));
}

TEST(OrderOfBattle, TheExampleMustersItsArmies) {
  const Played played("game system=fife-and-drum\n" + muster(example("order-of-battle.csv")));
  const Battle& battle = played.battle();
  EXPECT_EQ(battle.units.size(), 6);
  EXPECT_EQ(played.unit("23rd").name, "23rd Foot, Royal Welch");
  EXPECT_EQ(battle[battle[played.unit("23rd").brigade].leader].name, "Webster");
  EXPECT_EQ(played.unit("hessian-jäger").word("formation"), "skirmish");
  EXPECT_EQ(played.unit("guns").number("pounds"), 6);
  EXPECT_EQ(battle[LeaderId{"stevens"}].attached.text, "virginia-militia");
}

TEST(OrderOfBattle, EachActionKnowsItsRow) {
  std::vector<int> rows;
  for (const SheetAction& step : read_order_of_battle(
           fife(), "Title\n\nside,name,type,figures\nA,x,militia,4\n\nA,y,militia,4")) {
    rows.push_back(step.row);
  }
  EXPECT_THAT(rows, ElementsAre(4, 4, 6));
}

TEST(OrderOfBattle, HeadingsGoByLabelAndMergedSidesCarryDown) {
  EXPECT_EQ(muster("Army;Full name;Troop Type; FIGS "
                   ";#Painter\nCrown;Militia;Militia;20,0;Ann\n;Militia;militia;12\nTotal;;;"
                   "32\n\nDrawn up by Ann"),
            "side id=crown name=Crown\n"
            "unit id=militia side=crown name=Militia type=militia figures=20\n"
            "unit id=militia-2 side=crown name=Militia type=militia figures=12\n");
}

TEST(OrderOfBattle, WhatTheBattleHasIsReusedButNeverDoubled) {
  const Played played(
      "game system=fife-and-drum\nside id=gb name=British\nside id=us\nunit id=militia side=us "
      "type=militia figures=4");
  const char* const sheet = "name,type,figures\nMilitia,militia,8";
  EXPECT_EQ(muster(sheet, played.battle(), "British"),
            "unit id=militia-2 side=gb name=Militia type=militia figures=8\n");
  EXPECT_THAT(muster(sheet, played.battle(), "us"), StartsWith("row 2: id: there is already"));
}

TEST(OrderOfBattle, NothingIsDroppedOrGuessedInSilence) {
  const std::string top = "side,name,type,figures,brigade,leader\nA,x,militia,4,1st,Lee\n";
  EXPECT_THAT(muster("side,name,type,figures,brigde\nA,x,militia,4,b"),
              AllOf(StartsWith("row 1: brigde:"), HasSubstr("\"brigade\"?")));
  EXPECT_THAT(muster(top + "A,y,milita,4"),
              AllOf(StartsWith("row 3: type:"), HasSubstr("\"militia\"?")));
  EXPECT_THAT(muster(top + "A,y,militia"), StartsWith("row 3: figures:"));
  EXPECT_THAT(muster(top + ",y"), StartsWith("row 3: type:"));
  EXPECT_THAT(muster(top + "A,y,militia,1.000"), HasSubstr("thousands or a fraction"));
  EXPECT_THAT(muster(top + "A,07-Jan,militia,4"), StartsWith("row 3: name: \"07-Jan\" is a date"));
  EXPECT_THAT(muster(top + "A,y,militia,4,1st,Gates"), StartsWith("row 3: leader: an earlier row"));
  EXPECT_THAT(muster(top + "A,y,militia,4\n,z,militia,4"), StartsWith("row 4: side:"));
  EXPECT_THAT(muster("side,id,type,figures\nA,x,militia,4\nA,X,militia,4"),
              StartsWith("row 3: id:"));
  EXPECT_THAT(muster("A,x,militia,4"), HasSubstr("no row has the headings"));
}

TEST(OrderOfBattle, TheLimitOfUnitsHolds) {
  std::string sheet = "side,name,type,figures\n";
  for (std::size_t i = 0; i < kMaxUnits; ++i) sheet += "A,x,militia,4\n";
  EXPECT_EQ(read_order_of_battle(fife(), sheet).size(), kMaxUnits + 1);
  EXPECT_THAT(muster(sheet + "A,x,militia,4"), StartsWith("row 2002: over the limit"));
}

TEST(OrderOfBattle, ALeadersDieHasAColumnApartFromHisName) {
  const auto steps = read_order_of_battle(
      system_named("colonial-wars"),
      "side,name,type,figures,leader,Leader die\nred,Scouts,light-infantry,8,The Captain,d12", {});
  Named<Named<Value>> first;
  for (const SheetAction& step : steps) first.emplace(step.action.verb, step.action.facts);
  EXPECT_EQ(to_string(first.at("leader").at("name")), "The Captain");
  EXPECT_EQ(to_string(first.at("unit").at("leader")), "d12");
}

TEST(OrderOfBattle, ANameMayHoldAMonthOrBeMarkedAsTextButIsNoFormulasError) {
  const std::string top = "side,name,type,figures\nA,";
  EXPECT_THAT(muster(top + "Gen. 2,militia,4"), HasSubstr("name=\"Gen. 2\""));
  EXPECT_THAT(muster(top + "Set 1,militia,4"), HasSubstr("name=\"Set 1\""));
  EXPECT_THAT(muster(top + "'07-Jan,militia,4"), HasSubstr("name=07-Jan"));
  for (const std::string spoilt : {"Err:502", "#WERT!"}) {
    EXPECT_THAT(muster(top + spoilt + ",militia,4"),
                AllOf(HasSubstr("a spreadsheet's error"), HasSubstr("(cell B2)")));
  }
}

TEST(OrderOfBattle, AUnitMarkedHiddenIsItsSidesSecretAndHasNoLeaderWithIt) {
  const std::string lines =
      muster("side,name,type,figures,leader,hidden\nRebels,Rifles,riflemen,6,Morgan,x");
  EXPECT_THAT(lines, AllOf(HasSubstr("secret=side:rebels"), testing::Not(HasSubstr("attach"))));
}

TEST(OrderOfBattle, AMisspeltSideIsRefusedButSidesWithLikeNamesAreNot) {
  const auto two_sides = [](const std::string& first, const std::string& second) {
    return muster("side,name,type,figures\n" + first + ",One,militia,4\n" + second +
                  ",Two,militia,4");
  };
  EXPECT_THAT(two_sides("British", "Britsh"),
              StartsWith("row 3: side: unknown side \"Britsh\"; did you mean \"British\"?"));
  EXPECT_THAT(two_sides("Russians", "Prussians"), HasSubstr("id=two"));
  EXPECT_THAT(two_sides("Army 1", "Army 2"), HasSubstr("id=two"));
  EXPECT_THAT(two_sides("Force A", "Force B"), HasSubstr("id=two"));
}

}  // namespace
}  // namespace adjutant::rules
