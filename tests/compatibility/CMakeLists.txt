adjutant_script_test(compatibility.0.1.0 run.py)
adjutant_script_test(compatibility.comparison comparison_test.py)
