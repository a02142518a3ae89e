models:
  - name: int_recs__runs
    data_tests:
      - recs_one_row_per:
          name: recs_a_model_runs_once_in_a_study
          arguments: {columns: [study, case_set, model, variant]}
