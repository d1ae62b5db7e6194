adjutant_test(review adjutant_club)
