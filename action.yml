name: Misprint
description: Checks the spelling of documents, and annotates each finding.
branding:
  icon: check-circle
  color: blue

inputs:
  paths:
    description: The files and folders to check, one in each line.
    default: .
  changed:
    description: Checks only the paragraphs that changed since this commit or branch. It needs the repository's history.
    default: ""
  fail-on:
    description: The sensitivity whose findings fail the step (low, normal, high or never). By default every finding does.
    default: ""
  working-directory:
    description: The folder in which the check runs.
    default: .

runs:
  using: composite
  # Inputs reach the scripts only as variables, so that no text in them is run.
  steps:
    - id: version
      name: Name the version of the dependencies
      shell: bash
      run: echo "hash=$(git hash-object --stdin <"$GITHUB_ACTION_PATH/package-lock.json")" >>"$GITHUB_OUTPUT"

    - id: downloads
      name: Restore the downloads
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/misprint/downloads
        key: misprint-downloads-${{ runner.os }}-${{ runner.arch }}-${{ steps.version.outputs.hash }}

    - name: Install Misprint
      shell: bash
      env:
        npm_config_cache: ${{ runner.temp }}/misprint/downloads/npm
        XDG_CACHE_HOME: ${{ runner.temp }}/misprint/downloads
      run: |
        cd "$GITHUB_ACTION_PATH"
        [ -f dist/misprint.js ] || npm ci --include=dev --ignore-scripts=false --prefer-offline --no-audit --no-fund

    # The action "cache" would save only after a job that passes, and one with findings does not.
    - name: Save the downloads
      if: steps.downloads.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/misprint/downloads
        key: ${{ steps.downloads.outputs.cache-primary-key }}

    - id: answers
      name: Restore the models' answers
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/misprint/answers
        key: misprint-answers-${{ runner.os }}-${{ github.job }}-${{ github.sha }}
        restore-keys: misprint-answers-${{ runner.os }}-${{ github.job }}-

    - name: Check the spelling
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PATHS: ${{ inputs.paths }}
        CHANGED: ${{ inputs.changed }}
        FAIL_ON: ${{ inputs.fail-on }}
        XDG_CACHE_HOME: ${{ runner.temp }}/misprint/answers
      run: |
        arguments=(check --format github)
        [ -z "$CHANGED" ] || arguments+=("--changed=$CHANGED")
        [ -z "$FAIL_ON" ] || arguments+=("--fail-on=$FAIL_ON")
        arguments+=(--)
        while read -r path; do
          [ -z "$path" ] || arguments+=("$path")
        done <<<"$PATHS"
        node "$GITHUB_ACTION_PATH/dist/misprint.js" "${arguments[@]}"

    - name: Save the models' answers
      if: ${{ !cancelled() && steps.answers.outcome == 'success' && steps.answers.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/misprint/answers
        key: ${{ steps.answers.outputs.cache-primary-key }}
