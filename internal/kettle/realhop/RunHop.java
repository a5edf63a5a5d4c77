import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.apache.hop.core.HopEnvironment;
import org.apache.hop.core.logging.HopLogStore;
import org.apache.hop.core.logging.LogLevel;
import org.apache.hop.core.variables.IVariables;
import org.apache.hop.core.variables.Variables;
import org.apache.hop.metadata.serializer.memory.MemoryMetadataProvider;
import org.apache.hop.pipeline.PipelineMeta;
import org.apache.hop.pipeline.engines.local.LocalPipelineEngine;

/**
 * Runs pipelines on Apache Hop's local engine, one after another in one JVM. Each argument is an .hpl file, or
 * NAME=VALUE for a parameter of the files after it. For each file it prints a line: "@ok", or "@failed" and the log.
 */
public class RunHop {
  public static void main(String[] arguments) throws Exception {
    HopEnvironment.init();
    List<String[]> parameters = new ArrayList<>();
    for (String argument : arguments) {
      if (!argument.endsWith(".hpl")) {
        parameters.add(argument.split("=", 2));
        continue;
      }
      String failure;
      try {
        failure = run(new File(argument).getAbsolutePath(), parameters);
      } catch (Exception e) {
        failure = e.toString();
      }
      System.out.println(failure == null ? "\n@ok" : "\n@failed " + failure.replaceAll("\\s+", " "));
    }
    System.exit(0);
  }

  private static String run(String path, List<String[]> parameters) throws Exception {
    IVariables variables = Variables.getADefaultVariableSpace();
    PipelineMeta meta = new PipelineMeta(path, new MemoryMetadataProvider(), variables);
    LocalPipelineEngine pipeline = new LocalPipelineEngine(meta, variables, null);
    pipeline.setMetadataProvider(meta.getMetadataProvider());
    pipeline.setLogLevel(LogLevel.ERROR);
    pipeline.copyParametersFromDefinitions(meta);
    for (String[] parameter : parameters) {
      pipeline.setVariable(parameter[0], parameter[1]);
      pipeline.setParameterValue(parameter[0], parameter[1]);
    }
    pipeline.activateParameters(pipeline);
    pipeline.execute();
    pipeline.waitUntilFinished();
    if (pipeline.getErrors() == 0) {
      return null;
    }
    return HopLogStore.getAppender().getBuffer(pipeline.getLogChannelId(), false).toString();
  }
}
